"""Definitions and proofs, in the bubble that opens beside a word."""

import json

from playwright.sync_api import expect

from .conftest import search

# The checks that no highlighted element holds, and the highlighted elements that hold another.
UNREACHABLE = """(anchors) => [
    ...anchors.filter((anchor) => {
        const mark = document.getElementById(anchor);
        return !mark.closest(".proven")
            && !mark.closest("figure, .question > div")?.querySelector(".proof-button");
    }),
    ...[...document.querySelectorAll(".proven .proven")].map((inner) => inner.outerHTML),
]"""


def beside(page, word):
    """The bubble is whole on the screen, and next to the word without covering it."""
    bubble, word = page.locator(".bubble").bounding_box(), word.bounding_box()
    gap = max(bubble["y"] - word["y"] - word["height"], word["y"] - bubble["y"] - bubble["height"])
    within = 0 <= bubble["x"] <= 360 - bubble["width"] and 0 <= bubble["y"] <= 800 - bubble["height"]
    return within and 0 < gap < 16


def test_tooltip_names_its_term_and_closes_in_every_way(visit, base):
    page = visit("cours/lagrange/", has_touch=True)
    term, bubble = page.locator(".term", has_text="lagrangien").first, page.locator(".bubble")
    for dismiss in (
        term.tap,
        lambda: page.keyboard.press("Escape"),
        lambda: page.evaluate("scrollBy(0, 30)"),
        lambda: page.touchscreen.tap(3, 400),
    ):
        term.tap()
        expect(bubble).to_contain_text("Lagrangien · Lagrangian")
        assert beside(page, term)
        dismiss()
        expect(bubble).to_have_count(0)

    term.press("Enter")
    assert bubble.locator("math").count() and "\\" not in bubble.inner_text()
    page.keyboard.press("Tab")
    assert page.evaluate("document.activeElement.href") == base + "cours/lagrange/#condition"
    page.keyboard.press("Escape")
    expect(term).to_be_focused()

    term.hover()
    expect(bubble).to_be_visible()
    page.emulate_media(media="print")
    expect(bubble).to_be_hidden()


def test_tooltip_stays_under_a_resting_mouse_and_closes_once_it_has_left(visit):
    page = visit("cours/lagrange/")
    term, bubble = page.locator(".term", has_text="lagrangien").first, page.locator(".bubble")
    term.evaluate("(term) => term.scrollIntoView({ block: 'center' })")
    for place in (term, bubble):
        place.hover()
        page.wait_for_timeout(600)
        assert bubble.is_visible()
    page.mouse.move(3, 400)
    expect(bubble).to_have_count(0)


def test_each_term_is_underlined_once_in_lessons_and_practice(visit):
    for address, wanted in (("cours/penalite-contrainte/", "a priori"), ("pratique/exercices/", "feature")):
        page = visit(address)
        expect(page.locator(".term", has_text=wanted).first).to_be_attached()
        shown = page.locator(".term:not(details *, .question *)").all_text_contents()
        assert len({word.lower().rstrip("s") for word in shown}) == len(shown) > 2
        assert page.locator(":is(a, code, h2) .term").count() == 0


def test_proofs_are_fetched_on_demand_and_shown_by_touch_and_keyboard(visit, site):
    page = visit("cours/lagrange/", has_touch=True)
    switch, bubble = page.get_by_role("switch", name="Voir les preuves"), page.locator(".bubble")
    expect(switch).not_to_be_checked()
    assert not page.evaluate("performance.getEntries().some(({ name }) => /verification|proofs/.test(name))")
    expect(page.locator(".term").first).to_be_attached()
    focusable = page.locator("article [tabindex]").count()

    switch.press("Space")
    number = page.locator("span.check.proven[id]:visible", has_text="1,6").first
    number.tap()
    checks = json.loads((site / "verification.json").read_text(encoding="utf-8"))["checks"]
    (check,) = (one for one in checks if one["url"] == f"cours/lagrange/#{number.get_attribute('id')}")
    for field in ("expression", "computed", "tolerance"):
        expect(bubble).to_contain_text(check[field])
    assert beside(page, number)

    page.get_by_role("button", name="Preuve de la figure").first.press("Enter")
    expect(bubble).to_contain_text("conforme à sa référence")
    page.keyboard.press("Escape")

    switch.press("Space")
    expect(page.locator(".proven")).to_have_count(0)
    assert page.locator("article [tabindex]").count() == focusable


def test_switch_keeps_its_state_from_page_to_page(visit, base):
    page = visit("cours/lagrange/")
    switch = page.get_by_role("switch")
    switch.check()
    page.goto(base + "cours/kkt/")
    expect(page.locator(".proven").first).to_be_attached()
    switch.uncheck()
    page.go_back()
    expect(switch).not_to_be_checked()
    expect(page.locator(".proven")).to_have_count(0)


def test_proofs_show_after_a_search(read_module):
    page = read_module("mots/")
    search(page, "triple")
    page.locator(".md-search-result mark").first.wait_for()
    page.keyboard.press("Escape")
    page.get_by_role("switch").check()
    expect(page.locator(".proven").first).to_be_visible()


def test_bubble_marks_the_tapped_cell_and_explains_its_names(read_module):
    page = read_module("mots/")
    page.get_by_role("switch").check()
    bubble = page.locator(".bubble")
    for rank, marks in enumerate((["2", "2,00"], ["(2 ; 4)", "2,00 ; 4,00"], ["1 sur 8", "1,00 ; 8,00"])):
        page.locator("td .proven").nth(rank).click()
        expect(bubble.locator("mark")).to_have_text(marks)
        expect(bubble).to_contain_text("row · Les puissances de k.")
        page.keyboard.press("Escape")
    page.locator(".proven", has_text="6").click()
    expect(bubble).to_contain_text("triple · def triple(k):")
    expect(bubble.locator("mark, code:not([translate=no])")).to_have_count(0)

    page = read_module("#fig-dedans")
    for text, name in (("monte", "drawn · Ce que la figure"), ("deux points", "drawn_in · Ce que trace")):
        page.locator(".proven", has_text=text).click()
        expect(page.locator(".bubble")).to_contain_text(name)
        page.keyboard.press("Escape")


def test_every_check_of_the_course_can_be_opened(visit, base, site):
    anchors = {}
    for check in json.loads((site / "verification.json").read_text(encoding="utf-8"))["checks"]:
        anchors.setdefault(check["url"].partition("#")[0], []).append(check["anchor"])
    page = visit("reference/glossaire/")
    for address in anchors:
        page.goto(base + address)
        page.get_by_role("switch").check()
        expect(page.locator(".proof-switch p")).to_contain_text("surligné")
        assert page.evaluate(UNREACHABLE, anchors[address]) == [], address


def test_proofs_keep_quiz_answers_until_one_is_chosen(visit):
    page = visit("pratique/bilan/")
    page.get_by_role("switch").check()
    question = page.locator(".question").first
    expect(question.locator(".right .proven")).to_be_attached()
    expect(page.locator(".question > div .proven:visible")).to_have_count(0)

    question.locator(".right label .check").first.click()
    question.get_by_role("button", name="Preuve de la réponse").click()
    expect(page.locator(".bubble")).to_contain_text("Condition")


def test_switch_says_when_the_proofs_cannot_load_and_tries_again(visit):
    page = visit("cours/kkt/")
    page.route("**/verification.json", lambda route: route.abort(), times=1)
    page.get_by_role("switch").click()
    expect(page.locator(".proof-switch")).to_contain_text("n’ont pas pu se charger")
    page.get_by_role("switch").check()
    expect(page.locator(".proven").first).to_be_attached()


def test_unfolded_listings_fit_a_phone(visit):
    for address in ("reference/verification/", "reference/liens/"):
        page = visit(address)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        assert page.evaluate("document.querySelector('article').scrollWidth") <= 360
