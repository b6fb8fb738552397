"""Every picture of the course is looked at on a phone, and every explorer driven like a student would."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

DOCS = Path(__file__).parents[2] / "docs"
PAGES = sorted(folder.relative_to(DOCS).with_suffix("").as_posix() for folder in DOCS.rglob("*.figures"))

SCREENS = {"upright": {"width": 360, "height": 640}, "lying": {"width": 620, "height": 360}}

# Texts that leave the screen, overlap, or cover a handle. A text's box is a third taller than its letters.
CLASHES = """(figure) => {
    const texts = [...figure.querySelectorAll(".panels text")].filter((text) => text.getClientRects().length);
    const boxes = texts.map((text) => text.getBoundingClientRect());
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    const handles = [...figure.querySelectorAll(".handle")].map((handle) => handle.getBoundingClientRect());
    const struck = (box) => handles.some(({ x, y, width }) => Math.hypot(
        Math.max(box.left - x - width / 2, 0, x + width / 2 - box.right),
        Math.max(box.top + 3 - y - width / 2, 0, y + width / 2 - box.bottom + 3)) < 9);
    return texts.filter((text, i) => boxes[i].left < 0 || boxes[i].right > innerWidth
        || (text.matches(".label") && struck(boxes[i]))
        || boxes.some((other, j) => j > i && overlap(boxes[i], other))).map((text) => text.textContent);
}"""
# Each slider in turn runs from one end to the other, and stays there while the next ones move.
DRIVE = f"""async (form) => {{
    const view = () => form.querySelector(".panels").innerHTML + form.innerText;
    const top = () => form.querySelector("[type=range]").getBoundingClientRect().top;
    const [opening, tops, clashes, idle] = [view(), new Set([top()]), [], []];
    for (const slider of form.querySelectorAll("[type=range]")) {{
        const views = [];
        for (let step = 8; step >= 0; step--) {{
            slider.value = Math.round((slider.max * step) / 8);
            slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
            views.push(form.querySelector(".panels").innerHTML);
            tops.add(top());
            clashes.push(...({CLASHES})(form).map((text) => `${{slider.name}} at ${{step}}/8: ${{text}}`));
        }}
        if (views[0] === views[8]) idle.push(slider.name);
    }}
    form.querySelector("[type=reset]").click();
    await new Promise(requestAnimationFrame);
    return {{ still: tops.size === 1, clashes, idle, restored: view() === opening }};
}}"""
# The labels dropped or left on a point, in up to a thousand states, at each plot's real size.
EVERY_STATE = """async (form) => {
    const script = new URL(form.dataset.explorer, location.href);
    const load = (name) => import(new URL(`../m11/scripts/${name}.js`, script));
    const [{ draw }, { compose }] = [await import(script), await load("scene")];
    const { layOut, measure } = await load("scene-layout");
    const setting = JSON.parse(form.querySelector("script").textContent);
    const frames = form.querySelectorAll(".plot > div");
    let states = [[]];
    for (const { values } of setting.controls) {
        states = states.flatMap((ranks) => values.map((_, rank) => [...ranks, rank]));
        states = states.filter((_, k) => k % (2 * Math.floor(states.length / 1000) + 1) === 0);
    }
    const within = ([x, y], box, gap) =>
        x > box[0] - gap && x < box[2] + gap && y > box[1] - gap && y < box[3] + gap;
    return states.flatMap((ranks) => compose(draw, setting, ranks).plots.flatMap((plot, k) => {
        const { offsetWidth: width, offsetHeight: height } = frames[k];
        const { shapes } = layOut(plot, { ...measure(plot.frame), width, height });
        const points = shapes.filter(({ kind, name }) => kind === "handle" || (kind === "mark" && name));
        const wrong = ({ box, pixels }) => box
            ? points.some((one) => one.pixels.some((point) => within(point, box, one.move ? 8 : 1)))
            : within(pixels[0], [0, 0, width, height], 0);
        const labels = shapes.filter(({ kind }) => kind === "text");
        return labels.filter(wrong).map(({ text }) => `${ranks}: ${text}`);
    }));
}"""
# By how many pixels the plots and the first slider exceed the screen, less the sticky header.
EXCESS = """(form) => form.querySelector("[type=range]").getBoundingClientRect().bottom
    - form.getBoundingClientRect().top + document.querySelector(".md-header").offsetHeight - innerHeight"""


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("name", PAGES)
def test_pictures_fit_a_phone_and_hold_still_under_their_sliders(visit, name, screen):
    page = visit("" if name == "index" else f"{name}/", viewport=SCREENS[screen])
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert page.evaluate("document.querySelector('article').scrollWidth <= innerWidth")
    assert page.locator("article").evaluate(CLASHES) == []
    for form in page.locator("[data-explorer]").all():
        script = form.get_attribute("data-explorer")
        assert form.evaluate(EXCESS) <= 0, script
        assert form.evaluate(EVERY_STATE) == [], script
        assert form.evaluate(DRIVE) == {"still": True, "clashes": [], "idle": [], "restored": True}, script


def contact(visit, **options):
    form = visit("cours/geometrie/", **options).locator("#fig-contact form")
    form.locator(".slider").first.evaluate("slider => slider.scrollIntoView({block: 'end'})")
    form.page.evaluate("scrollBy(0, 40)")
    return form


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, x, y, dx, dy):
    screen = page.context.new_cdp_session(page)
    moves = [("touchMove", share) for share in (0.05, 0.1, 0.2, 0.4, 1)]
    for kind, share in [("touchStart", 0), *moves, ("touchEnd", None)]:
        fingers = [] if share is None else [{"x": x + share * dx, "y": y + share * dy}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def ranks(form):
    return form.evaluate("form => [...new FormData(form).values()]")


@pytest.mark.parametrize("screen", SCREENS)
def test_the_script_moves_nothing_that_the_build_drew(visit, screen):
    def look(form):
        boxes = "parts => parts.map((part) => [part.offsetWidth, part.offsetHeight])"
        texts = form.locator(".label").all_text_contents()
        return form.locator(".plot > div, .console, dl, .tools").evaluate_all(boxes), texts

    live = contact(visit, viewport=SCREENS[screen])
    page = live.page
    opening = look(live)
    page.route("**/explorers/contact.js", lambda route: None)  # never answered
    page.reload(wait_until="domcontentloaded")
    assert look(live) == opening
    assert (live.locator(".handle").count(), live.get_by_role("slider").first.is_disabled()) == (0, True)
    page.unroute_all()


def test_mouse_and_keyboard(visit):
    form = contact(visit, viewport={"width": 1280, "height": 800})
    page, value = form.page, form.locator(".slider b").first
    first, second = (plot.bounding_box() for plot in form.locator(".plot").all())
    assert first["y"] == second["y"]
    assert first["width"] + second["width"] > 0.95 * form.bounding_box()["width"]
    x, y = middle(form.locator(".handle").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 150, steps=3)
    page.mouse.up()
    expect(value).to_have_text("1,6")
    expect(form.get_by_role("status")).to_contain_text("L₁ : aucun poids")
    form.get_by_role("slider").first.press("ArrowLeft")
    form.get_by_role("slider").first.hover()
    page.mouse.wheel(0, 100)
    expect(value).to_have_text("1,55")


def test_a_finger_drags_and_slides_but_scrolling_moves_nothing(visit):
    form = contact(visit, has_touch=True, is_mobile=True)
    page, slider, value = form.page, form.get_by_role("slider").first, form.locator(".slider b").first
    swipe(page, *middle(form.locator(".handle").last), 0, -150)
    expect(value).to_have_text("1,6")
    swipe(page, *middle(slider), -90, 3)
    expect(value).to_have_text("−1,6")
    top = page.evaluate("scrollY")
    swipe(page, *middle(slider), 3, -120)
    page.wait_for_function(f"scrollY > {top}")
    expect(value).to_have_text("−1,6")


def test_a_handle_grabbed_off_centre_follows_the_finger_without_a_jump(visit):
    form = visit("", has_touch=True, is_mobile=True).locator("[data-explorer]").first
    handle = form.locator(".handle").first
    handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
    x, y = middle(handle)
    swipe(form.page, x + 16, y + 16, -20, -20)
    assert middle(handle) == pytest.approx((x - 20, y - 20), abs=4)


def test_a_handle_that_only_goes_sideways_lets_the_page_scroll(visit):
    form = visit("cours/chemin/", has_touch=True, is_mobile=True).locator("[data-explorer]").first
    page, handle = form.page, form.locator(".handle").first
    handle.evaluate("handle => handle.scrollIntoView({block: 'center'})")
    opening, (x, y) = ranks(form), middle(handle)
    swipe(page, x, y + 10, 60, 5)
    moved, top = ranks(form), page.evaluate("scrollY")
    assert moved != opening
    x, y = middle(handle)
    swipe(page, x - 15, y, -25, -150)
    page.wait_for_function(f"scrollY > {top + 50}")
    assert ranks(form) == moved


@pytest.mark.parametrize("native", [True, False], ids=["projector", "without the Fullscreen API"])
def test_full_screen_enlarges_plots_and_text_then_gives_the_page_back(visit, native):
    form = contact(visit, viewport={"width": 1920, "height": 1080})
    page = form.page
    if not native:
        page.evaluate("Object.defineProperty(document, 'fullscreenEnabled', {value: undefined})")

    def sizes():
        return [form.locator(part).first.bounding_box()["height"] for part in (".plot", ".label", "dd")]

    form.locator(".enlarge").scroll_into_view_if_needed()
    before, place = sizes(), form.bounding_box()
    form.get_by_role("button", name="Plein écran").click()
    expect(form.get_by_role("button", name="Quitter le plein écran")).to_be_in_viewport(ratio=1)
    assert page.evaluate("Boolean(document.fullscreenElement)") == native
    assert all(large > 1.7 * small for large, small in zip(sizes(), before, strict=True))
    assert form.evaluate(CLASHES) == []
    x, y = middle(form.locator(".handle").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y - 40, steps=3)
    page.mouse.up()
    assert middle(form.locator(".handle").first) == pytest.approx((x - 60, y - 40), abs=8)
    moved = ranks(form)
    page.keyboard.press("Escape")
    expect(form.get_by_role("button", name="Plein écran", exact=True)).to_be_focused()
    assert (form.bounding_box(), ranks(form)) == (place, moved)
    assert not page.evaluate("document.fullscreenElement")


def test_a_phone_turned_in_full_screen_comes_back_to_its_explorer(visit):
    form = contact(visit, viewport=SCREENS["upright"])
    form.page.evaluate("Object.defineProperty(document, 'fullscreenEnabled', {value: undefined})")
    for screen in ("lying", "upright"):
        form.get_by_role("button", name="Plein écran").click()
        form.page.set_viewport_size(SCREENS[screen])
        form.get_by_role("button", name="Quitter le plein écran").click()
        expect(form.get_by_role("button", name="Plein écran", exact=True)).to_be_focused()
        expect(form).to_be_in_viewport(ratio=0.6)


def test_the_allowed_zone_is_named_on_its_own_side_of_the_fence(visit):
    form = visit("cours/kkt/", viewport=SCREENS["upright"]).locator("#fig-mu form")
    form.locator("[type=range]").press("Home")
    for _ in range(12):
        name = middle(form.locator(".label", has_text="permise"))
        grip = middle(form.locator(".handle").first)
        # The fence goes through its handle, and rises by half of what it runs leftwards.
        assert name[1] > grip[1] + (name[0] - grip[0]) / 2
        form.locator("[type=range]").press("ArrowRight")


def test_a_moved_explorer_prints_its_opening_scene_and_keeps_its_state(visit):
    a4 = {"width": 657, "height": 986}
    plain = visit("cours/geometrie/", java_script_enabled=False, viewport=a4).locator("#fig-contact")
    form = contact(visit, viewport=a4, color_scheme="dark")
    page, figure = form.page, form.page.locator("#fig-contact")
    form.get_by_role("slider").first.press("End")
    moved = form.inner_text()
    page.emulate_media(media="print")
    printed = figure.locator(".explorer:visible")
    assert printed.inner_text() == plain.locator(".explorer").inner_text()
    assert printed.locator(".panels").inner_html() == plain.locator(".panels").inner_html()
    for paper in (printed, plain):
        first, second = (plot.bounding_box() for plot in paper.locator(".plot").all())
        assert (first["y"], paper.locator(":is(input, button, .handle):visible").count()) == (second["y"], 0)
        assert first["height"] < 290
    expect(printed.locator("text").first).to_have_css("fill", "rgb(33, 37, 41)")
    page.emulate_media(media="screen")
    expect(form).to_have_text(moved, use_inner_text=True)


@pytest.mark.parametrize("panel", [".plot", ".fixed"])
def test_pictures_follow_the_theme_and_keep_their_text_at_reading_size(visit, panel):
    page = visit("cours/chemin/", color_scheme="dark", viewport={"width": 1280, "height": 800})
    text = page.locator(f"{panel} text").first
    size = text.evaluate("text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a")
    expect(text).to_have_css("fill", "rgb(227, 230, 234)")
    assert 12 <= size <= 15
