"""The results as a student meets them: frozen, displayed, drawn, and light to compute."""

import dataclasses
import html
import io
import re
import tracemalloc

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from scipy.special import expit
from threadpoolctl import threadpool_info, threadpool_limits

import m11
from m11.api import display
from m11.french import number

NAMES = ["durée", "$prix$ <b>", "_cache"]


def draw(rows=200, columns=3):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((rows, columns))
    return X * 10 + 50, X[:, :3].sum(axis=1) + rng.logistic(size=rows) > 0


@pytest.fixture(scope="module")
def choice():
    X, y = draw()
    return m11.cross_validate_path(pd.DataFrame(X, columns=NAMES), np.where(y, "<oui>", "<non>"))


@pytest.fixture
def headless():
    matplotlib.use("agg")
    pyplot.close("all")
    yield
    pyplot.close("all")


def test_results_are_frozen(choice):
    path = choice.path
    for array in (path.Cs, path.coefs, path.intercepts, path.kkt_residuals, choice.mean_losses):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    for result, name in ((path, "coefs"), (choice, "index_min"), (path.events()[0], "C")):
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, name, 0)


def test_a_path_neither_changes_nor_follows_the_arrays_it_was_given():
    (X, y), Cs = draw(), np.array([0.1, 1])
    X = np.asfortranarray(X)
    path, reference = m11.logistic_path(X, y, Cs), m11.logistic_path(*draw(), [0.1, 1])
    np.testing.assert_array_equal(X, draw()[0])
    X[:], y[:], Cs[:] = 0, False, 1e-9
    assert len(path.events()) == 3
    assert path.events() == reference.events()


@pytest.mark.parametrize("standardize", [True, False])
def test_original_units_give_the_predicted_probabilities(standardize):
    X, y = draw()
    path = m11.logistic_path(X, y, standardize=standardize)
    coefs, intercepts = path.original_units()
    np.testing.assert_allclose(path.predict_proba(X[:7]), expit(coefs @ X[:7].T + intercepts[:, None]))
    np.testing.assert_allclose(coefs * (X.std(axis=0) if standardize else 1), path.coefs)


def test_names_show_as_typed_in_the_terminal_and_the_notebook(choice):
    for result in (choice, choice.path):
        page = result._repr_html_()
        shown = html.unescape(re.sub("<[^>]*>", "", page))
        assert all(name in shown and name in repr(result) for name in NAMES)
        assert not re.search(r"<b>|<oui>|style=|\$[^<]*\$", page)


def test_the_display_stays_short_with_a_thousand_columns():
    path = m11.logistic_path(*draw(40, 1000))
    lines = repr(path).splitlines()
    assert "40 × 1\u202f000" in lines[0]
    assert len(lines) < 20
    assert max(map(len, lines)) < 100
    assert len(path._repr_html_()) < 3000


def test_every_selected_feature_is_listed_with_its_weight():
    X, _ = draw(300, 12)
    cv = m11.cross_validate_path(X, X.sum(axis=1) + np.random.default_rng(1).logistic(size=300) > 600)
    for rule, index in (("1se", cv.index_1se), ("min", cv.index_min)):
        selected = cv.selected(rule)
        assert selected == dict(zip(cv.path.feature_names, cv.path.coefs[index], strict=True))
        assert list(selected.values()) == sorted(selected.values(), reverse=True)
    for name, weight in cv.selected().items():
        assert re.search(
            rf"(?m)^ *\+{weight:.3f} .* {name}$".replace(f"{weight:.3f}", number(weight, ".3f")), repr(cv)
        )
    assert repr(m11.logistic_path(X, X.sum(axis=1) > 600, 1)).count("  x") == 12


def test_every_display_names_the_predicted_class(headless):
    X, y = draw()
    cv = m11.cross_validate_path(X, np.where(y, "malade", "sain"))
    for text in (repr(cv), cv._repr_html_(), repr(cv.path), cv.path._repr_html_(), cv.plot().get_title()):
        assert re.search(r"prédite\s: «\ssain", text)
    assert "sain" in cv.path.plot().get_ylabel()


def test_plot_opens_a_pyplot_figure_with_the_names_as_typed(choice, headless):
    axes, svg = choice.path.plot(), io.StringIO()
    assert axes.figure is pyplot.gcf()
    pyplot.tight_layout()
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        axes.figure.savefig(svg, format="svg")
    assert all(f">{html.escape(name)}</text>" in svg.getvalue() for name in NAMES)


def test_plot_draws_in_the_axes_given_and_keeps_its_title(choice, headless):
    left, right = Figure().subplots(1, 2)
    left.set_title("Mon chemin")
    assert (choice.path.plot(left), choice.plot(right)) == (left, right)
    assert left.get_title() == "Mon chemin"
    assert {"perte", "minimum", "1se"} <= {line.get_label() for line in right.lines}
    assert pyplot.get_fignums() == []


@pytest.mark.parametrize(
    ("x", "coefs", "message"),
    [
        ([1, 2, 3], np.ones((2, 3)), r"coefs\.T"),
        ([1, 2], np.ones((2, 3)), "une colonne par nom"),
        ([1, np.nan], np.ones((2, 2)), "NaN"),
        ([0, 1], np.ones((2, 2)), "strictement positif"),
    ],
)
def test_plot_path_explains_what_it_cannot_draw(x, coefs, message):
    with pytest.raises(ValueError, match=message):
        m11.plot_path(x, coefs, ["a", "b"], log=True)


def test_short_work_is_silent_and_long_work_shows_progress(capsys, monkeypatch):
    m11.cross_validate_path(*draw(), [1]).path.events()
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(display, "PROGRESS_DELAY", 0)
    m11.cross_validate_path(*draw(), [1]).path.events()
    out, err = capsys.readouterr()
    assert out == ""
    assert all(task in err for task in ("Chemin", "Validation croisée", "Entrées et sorties"))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("call", [m11.logistic_path, m11.cross_validate_path])
def test_memory_stays_within_four_copies_of_X(call, standardize):
    call(*draw(), [1])  # Leaves the imports out of the measure.
    X, y = draw(20_000, 30)
    tracemalloc.start()
    call(X, y, [0.001, 0.01], standardize=standardize)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * X.nbytes


def test_the_thread_setting_changes_no_digit_and_is_restored():
    paths = []
    for threads in (1, 2):
        with threadpool_limits(threads):
            before = threadpool_info()
            paths.append(m11.logistic_path(*draw(1000, 200)))
            assert threadpool_info() == before
    np.testing.assert_array_equal(paths[0].coefs, paths[1].coefs)


@pytest.mark.parametrize(("l1_ratio", "Cs"), [(1, [0.1, 1]), (1, [1e4]), (0.01, [1]), (0, [1])])
def test_memory_stays_proportional_to_a_wide_table(l1_ratio, Cs):
    X, y = draw(40, 20_000)
    tracemalloc.start()
    path = m11.logistic_path(X, y, Cs, l1_ratio=l1_ratio)
    path.predict_proba(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert path.coefs.any()
    assert peak < 5 * X.nbytes


def test_prediction_needs_little_more_memory_than_its_result():
    path, (rows, _) = m11.logistic_path(*draw()), draw(100_000)
    tracemalloc.start()
    probabilities = path.predict_proba(rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * probabilities.nbytes
    np.testing.assert_allclose(probabilities[:, -5:], path.predict_proba(rows[-5:]))


def test_a_wide_path_draws_only_the_weights_that_move(headless):
    path = m11.logistic_path(*draw(30, 3000))
    drawn = {line.get_label() for line in path.plot().lines} & set(path.feature_names)
    assert drawn == {name for k in range(len(path.Cs)) for name in path.selected(k)}
