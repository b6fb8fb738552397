import io
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from scipy.optimize import isotonic_regression

from m11.figures import path, style

CS = np.logspace(-3, 1, 9)


def fan(columns):
    """Weights that end close together, the last column being the largest."""
    return np.linspace(0, 1, len(CS))[:, None] * np.linspace(1, 1.1, columns)


def curves(figure):
    return {line.get_label(): line for line in figure.axes[0].lines}


def texts(figure):
    return [text.get_text() for text in figure.axes[0].texts]


def assert_legible(figure):
    FigureCanvasAgg(figure).draw()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert boxes
    assert all(figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1) for box in boxes)
    assert not any(a.padded(-0.5).overlaps(b) for a, b in combinations(boxes, 2))


def test_each_curve_carries_its_name_and_its_data_in_order_of_x():
    coefs = fan(3)
    figure = path.weights(CS[::-1], coefs[::-1], ["a", "_b", "c"])
    np.testing.assert_array_equal(curves(figure)["_b"].get_xydata(), np.c_[CS, coefs[:, 1]])
    assert texts(figure) == ["a", "_b", "c"]
    assert figure.get_figwidth() * 72 == style.WIDTH


@pytest.mark.parametrize("seed", range(10))
def test_labels_are_spread_by_an_isotonic_regression(seed):
    values = np.random.default_rng(seed).normal(size=seed + 1) + np.arange(seed + 1) / 4
    assert path._closest_increasing(values) == pytest.approx(isotonic_regression(values).x)


def test_plotting_a_path_loads_no_scipy():
    script = """
import sys
import m11

data = m11.datasets.memory_regions()
m11.logistic_path(data.X_train[:200], data.y_train[:200], [0.1, 1]).plot()
print(*sorted({"matplotlib", "scipy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["matplotlib"]


def test_many_columns_name_the_largest_and_the_earliest_and_count_the_rest():
    coefs = fan(30)
    coefs[:3] = 0
    coefs[1:, 0] = 0.01
    figure = path.weights(CS, coefs, [f"v{j}" for j in range(30)])
    assert set(texts(figure)) == {"v0", *(f"v{j}" for j in range(23, 30)), "22 autres"}


def test_named_curves_differ_by_colour_or_dashes_within_the_palette():
    drawn = curves(path.weights(CS, fan(10), list("abcdefghij")))
    looks = {(to_hex(drawn[name].get_color()), drawn[name].get_linestyle()) for name in "abcdefghij"}
    assert len(looks) == 10
    assert {color for color, _ in looks} <= set(style.SERIES)


@pytest.mark.parametrize(
    "name",
    ["v", "worst fractal dimension", "W" * 40, "Quelle est ta note moyenne au cours du dernier semestre"],
)
@pytest.mark.parametrize("columns", [1, 10, 30])
def test_labels_neither_overlap_nor_leave_the_figure(name, columns):
    assert_legible(path.weights(CS, fan(columns), [f"{name} {j}" for j in range(columns)]))


def test_a_single_point_and_a_null_path_are_drawn():
    assert curves(path.weights([1], [[2]], ["a"]))["a"].get_marker() == "o"
    assert_legible(path.weights(CS, 0 * fan(3), list("abc")))


def test_a_path_against_lambda_grows_towards_its_labels():
    assert path.weights(1 / CS, fan(2), ["a", "b"]).axes[0].xaxis_inverted()


@pytest.mark.parametrize("span", [(1, 2), (0.1, 3), (1e-3, 10), (1e-6, 1e9)])
def test_any_span_of_C_has_a_few_ticks(span):
    axes = path.weights(np.geomspace(*span, len(CS)), fan(2), ["a", "b"]).axes[0]
    assert 2 <= sum(0.999 * span[0] <= tick <= 1.001 * span[1] for tick in axes.get_xticks()) <= 7


@pytest.mark.parametrize(("index_min", "index_1se"), [(6, 4), (8, 8), (0, 0)])
def test_the_validation_curve_zooms_on_the_two_choices(index_min, index_1se):
    means = 0.27 + 0.001 * np.abs(np.arange(9) - index_min) ** 2.5
    figure = path.validation(CS, means, np.full(9, 0.007), index_min, index_1se)
    drawn = curves(figure)
    np.testing.assert_array_equal(drawn["perte"].get_xydata(), np.c_[CS, means])
    assert drawn["minimum"].get_xydata().tolist() == [[CS[index_min], means[index_min]]]
    assert drawn["1se"].get_xydata().tolist() == [[CS[index_1se], means[index_1se]]]
    assert np.ptp(figure.axes[0].get_ylim()) < 0.1
    assert_legible(figure)


def test_no_text_goes_through_mathtext(monkeypatch):
    monkeypatch.delattr("matplotlib.mathtext.MathTextParser.parse")
    svg = io.StringIO()
    path.weights(CS, fan(1), ["$a$ et $b$"]).savefig(svg, format="svg")
    assert "$a$ et $b$" in svg.getvalue()
