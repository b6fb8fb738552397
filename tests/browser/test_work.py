"""What a reader wrote is there on the next visit, whatever happened to the course in between."""

import json
import re
from html import escape
from pathlib import Path

import pytest
from playwright.sync_api import expect

from . import runtime

EXERCISES, NOTEBOOK, LESSON = "pratique/exercices/", "pratique/tp/", "cours/geometrie/"
# What version 0.2 stored, read at the root of its host.
RELEASED = json.loads(Path(__file__).with_name("released-storage.json").read_bytes())
REFUSE = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('refused'); } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('full'); }"
CHANGED = "Le cours a changé ce bloc"


def starter(page, number):
    return page.locator(f'[data-starter][data-runnable$="#ex-{number}"]')


def editor(page, number):
    return starter(page, number).get_by_role("textbox")


def leftovers(page):
    page.wait_for_selector("[data-runnable] textarea", state="attached")
    return page.locator(".leftovers code").all_text_contents()


def with_released_work(visit):
    page = visit("")
    root = page.evaluate("location.pathname")
    stored = {key.replace("m11 /", f"m11 {root}", 1): code for key, code in RELEASED.items()}
    page.evaluate("(stored) => Object.assign(localStorage, stored)", stored)
    return page


def released(address, text):
    (code,) = (code for key, code in RELEASED.items() if key.startswith(f"m11 /{address} ") and text in key)
    return code


def test_edits_survive_a_reload_and_the_keyboard_can_leave(visit):
    page = visit(LESSON)
    block = page.locator("[data-runnable]").first
    block.get_by_role("button", name="Modifier").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if x:\ny")
    page.keyboard.press("Tab")
    expect(block.get_by_role("button", name="Exécuter")).to_be_focused()
    page.reload()
    expect(page.locator("[data-runnable]").get_by_role("textbox")).to_have_value("if x:\n    y")
    block.get_by_role("button", name="Rétablir").click()
    page.reload()
    expect(block.get_by_role("button", name="Modifier")).to_be_visible()


def test_restoring_can_be_undone_even_after_a_reload(visit):
    page = visit(EXERCISES)
    published = editor(page, 3).input_value()
    editor(page, 3).fill("ma réponse")
    starter(page, 3).get_by_role("button", name="Rétablir").click()
    expect(editor(page, 3)).to_have_value(published)
    page.reload()
    expect(editor(page, 3)).to_have_value(published)
    starter(page, 3).get_by_role("button", name="Reprendre mon code").click()
    expect(editor(page, 3)).to_have_value("ma réponse")


def test_an_exercise_has_the_same_code_on_both_pages_and_in_both_tabs(visit, base):
    first = visit(EXERCISES)
    editor(first, 3).fill("un")
    second = first.context.new_page()
    second.goto(base + NOTEBOOK)
    expect(editor(second, 3)).to_have_value("un")
    editor(second, 3).fill("deux")
    editor(second, 1).fill("sur papier")
    expect(editor(first, 3)).to_have_value("deux")
    editor(first, 4).fill("trois")
    for page in (first, second):
        page.reload()
        expect(editor(page, 3)).to_have_value("deux")
        expect(editor(page, 4)).to_have_value("trois")
        assert leftovers(page) == []
    expect(editor(second, 1)).to_have_value("sur papier")


def test_an_answer_box_survives_a_reload_and_a_hints_link(visit):
    page = visit(EXERCISES)
    box = page.locator('.answer[data-exercise="1"]')
    box.get_by_role("textbox").fill("0,5")
    hint = page.locator("details.indice").first
    hint.locator("summary").click()
    hint.get_by_role("link").first.click()
    page.wait_for_url("**/cours/**")
    page.go_back()
    expect(box.get_by_role("textbox")).to_have_value("0,5")
    box.get_by_role("textbox").fill("0,5025")
    box.get_by_role("button").click()
    page.reload()
    expect(box).to_contain_text("Juste")
    box.get_by_role("textbox").fill("0,6")
    page.reload()
    expect(box.get_by_role("textbox")).to_have_value("0,6")
    expect(box).not_to_contain_text("Juste")


def test_what_the_last_release_stored_is_carried_over_and_none_is_lost(visit, base):
    page = with_released_work(visit)
    for address in (EXERCISES, NOTEBOOK, EXERCISES):
        page.goto(base + address)
        for number, source in [(3, EXERCISES), (4, EXERCISES), (5, NOTEBOOK), (6, EXERCISES)]:
            expect(editor(page, number)).to_have_value(released(source, f"check({number},"))
        expect(starter(page, 3).get_by_text(CHANGED)).to_be_visible()
        expect(starter(page, 4).get_by_text(CHANGED)).to_be_hidden()
        assert leftovers(page) == [released(NOTEBOOK, "check(4,")]
    page.goto(base + NOTEBOOK)
    expect(editor(page, 1)).to_have_value(released(NOTEBOOK, "check(1,"))
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Ton ancien code").click()
    page.get_by_role("button", name="Supprimer").click()
    page.reload()
    assert leftovers(page) == []
    page.goto(base + "cours/adamw/")
    block = page.locator('[data-runnable][data-code*="def adam_l2"]')
    expect(block.get_by_role("textbox")).to_have_value(released("cours/adamw/", "jolts"))


def test_released_work_stays_in_place_when_the_storage_is_full(visit, base):
    page = with_released_work(visit)
    page.add_init_script(FULL)
    for _ in range(2):
        page.goto(base + EXERCISES)
        expect(editor(page, 3)).to_have_value(released(EXERCISES, "check(3,"))


def test_a_browser_that_refuses_storage_still_edits_and_says_so(visit, base):
    page = visit("").context.new_page()  # the theme's own scripts raise errors there
    page.add_init_script(REFUSE)
    page.goto(base + EXERCISES)
    editor(page, 3).fill("ma réponse")
    expect(starter(page, 3).get_by_text("refuse de garder")).to_be_visible()
    starter(page, 3).get_by_role("button", name="Rétablir").click()
    starter(page, 3).get_by_role("button", name="Reprendre mon code").click()
    expect(editor(page, 3)).to_have_value("ma réponse")
    box = page.locator('.answer[data-exercise="4"]')
    box.get_by_role("textbox").fill("623")
    box.get_by_role("button").click()
    expect(box).to_contain_text("Juste")


def test_two_sites_on_one_origin_keep_their_work_apart(chromium, site):
    with runtime.serving(site, {}) as (base, _), chromium.new_context() as context:
        other = re.compile("/autre/")
        context.route(other, lambda route: route.continue_(url=other.sub("/", route.request.url)))
        page = context.new_page()
        page.goto(base + EXERCISES)
        page.evaluate("(stored) => Object.assign(localStorage, stored)", RELEASED)
        editor(page, 2).fill("ici")
        page.locator(".answer input").first.fill("1")
        page.goto(f"{base}autre/{EXERCISES}")
        assert leftovers(page) == []
        expect(page.locator(".edited")).to_have_count(0)
        expect(page.locator(".answer input").first).to_have_value("")


DATA = "import numpy as np\nx = np.arange(5)\nprint(x.round(2))"
MEAN = "# La moyenne\nmean = x.sum() / len(x)\nprint(mean.round(2))"
SPREAD = "spread = abs(x - mean).max()\nprint(spread.round(2))"
MENDED = MEAN.replace("La moyenne", "Leur moyenne, tout simplement")


@pytest.mark.parametrize(
    ("sections", "holder"),
    [
        ({"a": [DATA], "b": [MENDED, SPREAD]}, MENDED),
        ({"a": [DATA], "b": ["mean = np.average(x)", SPREAD]}, "mean = np.average(x)"),
        ({"a": [], "b": [DATA, "print(x)", MENDED, SPREAD]}, MENDED),
        ({"a": [DATA], "b": [SPREAD, MENDED]}, MENDED),
        ({"a": [DATA, MENDED], "b": [SPREAD, "print(x)"]}, MENDED),
        ({"a": [DATA], "b": [SPREAD]}, None),
    ],
)
def test_a_draft_follows_its_block_through_the_courses_changes(visit, base, sections, holder):
    def publish(sections):
        html = "".join(
            f'<div data-runnable="page/#{name}" data-code="{escape(code)}" data-after="">'
            f'<div class="highlight">{escape(code)}</div>'
            '<div class="code-tools"><button></button></div></div>'
            for name, codes in sections.items()
            for code in codes
        )
        script = '<script type="module" src="../assets/m11/scripts/code.js"></script>'
        body = f'<meta charset="utf-8"><article class="md-content"><h1>Titre</h1>{html}</article>{script}'
        page.route(base + "page/", lambda route: route.fulfill(body=body, content_type="text/html"))
        page.goto(base + "page/")

    page = visit("")
    publish({"a": [DATA], "b": [MEAN, SPREAD]})
    page.get_by_role("button", name="Modifier").nth(1).click()
    page.get_by_role("textbox").fill("<b>à moi</b>")
    publish(sections)
    assert leftovers(page) == ([] if holder else ["<b>à moi</b>"])
    assert page.locator(".edited .highlight").all_text_contents() == ([holder] if holder else [])
    if holder:
        expect(page.get_by_role("textbox")).to_have_value("<b>à moi</b>")
        page.get_by_role("button", name="Garder la mienne").click()
        page.reload()
        expect(page.get_by_role("textbox")).to_have_value("<b>à moi</b>")
        expect(page.get_by_role("button", name="Garder la mienne")).to_have_count(0)
