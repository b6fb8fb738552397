"""Finding and reading a page."""

import re
from functools import partial
from urllib.parse import quote

import pytest
from playwright.sync_api import expect


def test_lesson_leads_to_its_neighbours(visit, base):
    page = visit("cours/kkt/")
    page.locator(".md-footer__link--next").click()
    expect(page).not_to_have_url(base + "cours/kkt/")
    page.locator(".md-footer__link--prev").click()
    expect(page).to_have_url(base + "cours/kkt/")


def test_links_page_gives_the_address_where_it_is_read(visit, base):
    expect(visit("reference/liens/").locator(".target code", has_text="#eq-kkt").first).to_contain_text(base)


def test_old_anchor_forwards_to_the_new_one(visit, base):
    page = visit("cours/kkt/")
    moved = '<p class="moved" id="vieille"><a href="../svm/#marge">ici</a></p>'
    page.evaluate(
        "html => { document.body.insertAdjacentHTML('beforeend', html); location.hash = 'vieille' }", moved
    )
    page.wait_for_url(base + "cours/svm/#marge")


@pytest.mark.parametrize("missing", ["perdu", "cours/perdu/", "cours/kkt/très/loin.html?x=1#y"])
def test_missing_page_is_styled_and_leads_home_from_any_depth(chromium, base, site, missing):
    with chromium.new_page() as page:
        page.route(base + quote(missing.partition("?")[0]) + "*", partial(not_found, site=site))
        page.goto(base + missing)
        expect(page.get_by_role("heading")).to_have_text("Page introuvable")
        expect(page.locator("header")).to_have_css("background-color", "rgb(20, 55, 90)")
        expect(page.get_by_role("link", name="accueil")).to_have_attribute("href", base)


def not_found(route, site):
    route.fulfill(status=404, path=site / "404.html")


def test_only_a_browser_below_the_floor_is_warned(visit):
    page = visit("cours/kkt/")
    notice = page.get_by_text("Ton navigateur est trop ancien")
    expect(notice).to_be_hidden()
    page.add_init_script("delete HTMLElement.prototype.inert")
    page.reload()
    expect(notice).to_be_visible()


def test_quiz_answers_without_javascript(visit):
    question = visit("pratique/bilan/", java_script_enabled=False).locator(".question").first
    for kind, verdict in ((".wrong", "✗"), (".right", "✓")):
        question.locator(f"{kind} label").first.click()
        expect(question.locator("p:visible")).to_have_text([re.compile(verdict)])
