"""Each explorer is driven like a student would, and what it says is compared with m11."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import f1_score, log_loss

import m11
from m11.core.kkt import closest_in_half_plane
from m11.core.lagrange import closest_on_line
from m11.core.svm import fit_margin
from m11.core.thresholding import shrink, soft_threshold

LESSONS = ["lagrange", "kkt", "geometrie", "seuillage", "svm", "chemin"]
CENTER, NORMAL, A = np.array([2.0, 2.0]), np.array([1.0, 2.0]), [[1, 0.3], [0.3, 1.5]]


class Explorer:
    def __init__(self, page):
        self.page, self.form = page, page.locator("[data-explorer]")
        self.data = json.loads(self.form.locator("script").text_content())

    def slide(self, key, value):
        position = np.argmin(abs(np.array(self.data["sliders"][key]) - value))
        self.form.locator(f"[name={key}]").fill(str(position))
        return self.data["sliders"][key][position]

    def text(self, key):
        return self.form.locator(f'[data-readout="{key}"]').inner_text()

    def shows(self, key, expected):
        """The readout is the expected value, rounded to the digits that it shows."""
        found = re.findall(r"(−?\d+)(?:,(\d+))?", self.text(key))
        for (whole, decimals), value in zip(found, np.ravel(expected), strict=True):
            shown = float(f"{whole.replace('−', '-')}.{decimals}")
            assert abs(shown - value) <= 0.501 * 10.0 ** -len(decimals), (key, shown, value)

    @property
    def status(self):
        return self.form.get_by_role("status").inner_text()


@pytest.fixture
def explore(visit):
    return lambda lesson, **options: Explorer(visit(f"cours/{lesson}/", **options))


def test_lagrange(explore):
    explorer, start = explore("lagrange"), closest_on_line(CENTER, NORMAL, 2)
    explorer.shows("point", start.point)
    for level in (2.1, 3, 5.5):
        best = closest_on_line(CENTER, NORMAL, explorer.slide("level", level))
        explorer.shows("multiplier", best.multiplier)
        explorer.shows("change", best.value - start.value)
        explorer.shows("predicted", -start.multiplier * (level - 2))
        assert (explorer.text("angle"), "alignés" in explorer.status) == ("180°", True)
    point = best.point + explorer.slide("shift", 1) * np.array([1, -0.5])
    gradient = point - CENTER
    explorer.shows("value", gradient @ gradient)
    explorer.shows(
        "angle", np.degrees(np.arccos(gradient @ NORMAL / np.hypot(*gradient) / np.hypot(*NORMAL)))
    )
    assert "gauche" in explorer.status


def test_kkt(explore):
    explorer = explore("kkt")
    for bound, state in [(2, " active"), (5.9, " active"), (6, "limite"), (7, "inactive")]:
        best = closest_in_half_plane(CENTER, NORMAL, explorer.slide("bound", bound))
        explorer.shows("point", best.point)
        explorer.shows("multiplier", best.multiplier)
        explorer.shows("slack", bound - NORMAL @ best.point)
        assert state in explorer.status


def test_geometry(explore):
    explorer = explore("geometrie")
    assert (explorer.text("w2"), explorer.text("loss")) == ("0", "2,6550")
    for name, ratio, radius in [("L₂", 0, 1), ("Elastic net", 0.5, 0.5), ("L₁", 1, 2.1)]:
        explorer.form.get_by_label(name, exact=True).check()
        contact = m11.contact_point(A, [2.5, 0.3], explorer.slide("radius", radius), l1_ratio=ratio)
        explorer.shows("w1", contact.point[0])
        explorer.shows("w2", contact.point[1])
        explorer.shows("loss", contact.loss)
        assert ("exactement 0" in explorer.status) == (contact.point[1] == 0)


def test_formula_in_the_browser_agrees_with_m11_over_random_states(explore, base):
    rng = np.random.default_rng(0)
    states = [
        [rng.uniform([-2, -2.3], [4, 2.3]).tolist(), rng.uniform(0.3, 2.3), k % 3 / 2] for k in range(900)
    ]
    script = """async ([url, A, states]) => {
        const { contact, cone } = await import(url);
        return states.map(([center, radius, ratio]) => [
            contact(A, center, radius, ratio), cone(A, radius, ratio, Math.sign(center[0]))]);
    }"""
    results = explore("geometrie").page.evaluate(script, [base + "assets/explorers/contact.js", A, states])
    zeros = 0
    for (center, radius, ratio), (point, cone) in zip(states, results, strict=True):
        exact = m11.contact_point(A, center, radius, l1_ratio=ratio).point
        np.testing.assert_allclose(point, exact, atol=1e-6)
        np.testing.assert_array_equal(np.array(point) == 0, exact == 0)
        if ratio:
            shares = np.linalg.solve(np.subtract(cone[1:], cone[0]).T, np.subtract(center, cone[0]))
            assert (shares >= 0).all() == (exact[1] == 0)
        zeros += exact[1] == 0
    assert zeros > 50


@pytest.mark.parametrize("touch", [False, True])
def test_dragging_moves_the_free_minimum(explore, touch):
    explorer = explore("geometrie", has_touch=touch)
    page, handle = explorer.page, explorer.form.locator(".handle")
    handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if touch:
        screen = page.context.new_cdp_session(page)
        for kind, lift in [("touchStart", 0), ("touchMove", 25), ("touchMove", 70), ("touchEnd", None)]:
            fingers = [] if lift is None else [{"x": x, "y": y - lift}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    else:
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x, y - 70, steps=3)
        page.mouse.up()
    expect(explorer.form.locator("[data-value=y]")).to_have_text("2,1")
    explorer.shows("w2", m11.contact_point(A, [2.5, 2.1], 1, l1_ratio=1).point[1])


def test_thresholding(explore):
    explorer, (X, y, _) = explore("seuillage"), m11.datasets.orthogonal_design()
    z = X.T @ y / len(y)
    for penalty in (0.8, 0, 1, 3):
        explorer.slide("penalty", penalty)
        for j, pair in enumerate(zip(soft_threshold(z, penalty), shrink(z, penalty), strict=True)):
            explorer.shows(f"w{j}", pair)
        assert f"{np.sum(abs(z) <= penalty)} sous L₁" in explorer.status


def test_svm(explore):
    explorer = explore("svm")
    for C in (1, 0.01, 100):
        fit = fit_margin(np.array(explorer.data["X"]), explorer.data["y"], explorer.slide("C", C))
        explorer.shows("width", fit.width)
        for kind in range(3):
            explorer.shows(f"kind{kind}", np.sum(fit.kinds == kind))


def test_path(explore):
    explorer, data = explore("chemin"), m11.datasets.memory_regions()
    assert explorer.status.startswith("3 features")
    for name, ratio, C in [("L₁", 1, 0.001), ("L₁", 1, 0.25), ("L₂", 0, 0.01)]:
        explorer.form.get_by_label(name, exact=True).check()
        path = m11.logistic_path(data.X_train, data.y_train, [explorer.slide("C", C)], l1_ratio=ratio)
        hot = path.predict_proba(data.X_test)[0]
        explorer.shows("loss", log_loss(data.y_test, hot))
        explorer.shows("f1", f1_score(data.y_test, hot > 0.5))
        for feature, weight in zip(data.names, path.coefs[0], strict=True):
            explorer.shows(feature, weight)
            assert (explorer.text(feature) == "0") == (weight == 0)


@pytest.mark.parametrize("lesson", LESSONS)
def test_keyboard_redraws_and_reset_restores(explore, lesson):
    form = explore(lesson).form

    def view():
        return form.locator("svg").first.inner_html(), form.inner_text()

    opening = view()
    for slider in form.get_by_role("slider").all():
        before = view()
        slider.press("End")
        assert view()[0] != before[0]
    form.get_by_role("button", name="Revenir à l’exemple").click()
    form.page.evaluate("new Promise(requestAnimationFrame)")
    assert view() == opening


@pytest.mark.parametrize("lesson", LESSONS)
def test_static_figure_stands_in_without_javascript_and_in_print(visit, lesson):
    def visible(page):
        return [page.locator(f".explorable > .{part}").is_visible() for part in ("explorer", "panels")]

    page = visit(f"cours/{lesson}/")
    assert visible(page) == [True, False]
    assert page.locator(".essaie").count() == 1
    page.emulate_media(media="print")
    assert visible(page) == visible(visit(f"cours/{lesson}/", java_script_enabled=False)) == [False, True]
