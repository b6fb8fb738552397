"""A link or a search result into a folded part opens it, and lands on its target."""

import pytest
from playwright.sync_api import expect

from .conftest import landed, search

pytestmark = pytest.mark.parametrize("width", [360, 1280])
CLOSE_ALL = "document.querySelectorAll('article details').forEach((fold) => (fold.open = false))"


def test_arriving_from_another_page(read_module, width):
    proof = read_module("").locator("details details .check").get_attribute("id")
    for anchor, opened in (("pli", 1), ("fig-dedans", 1), ("eq-dedans", 1), ("sous-pli", 2), (proof, 2)):
        page = read_module(f"#{anchor}", width)
        assert landed(page, anchor)
        expect(page.locator("article details[open]")).to_have_count(opened)


def test_clicking_a_link_of_the_page_twice(read_module, width):
    page = read_module("", width)
    for anchor in ("pli", "pli", "eq-dedans", "eq-dedans", "sous-pli", "sous-pli"):
        page.evaluate(CLOSE_ALL)
        page.locator(f"article p a[href='#{anchor}']").click()
        assert landed(page, anchor)
        expect(page.get_by_text("Un long détour").first).to_be_visible()


def test_choosing_the_same_heading_twice_in_the_menu(read_module, width):
    page = read_module("#sous-pli", width)
    page.wait_for_timeout(400)  # the theme closes its menu shortly after arriving at an anchor
    page.evaluate(CLOSE_ALL)
    if width == 360:
        page.locator(".md-header__button[for=__drawer]").click()
        page.locator("label.md-nav__link[for=__toc]").click()
    page.locator(".md-nav a[href='#sous-pli']:visible").click()
    assert landed(page, "sous-pli")


@pytest.mark.parametrize("address", ["", "mots/"])
def test_following_a_search_result(read_module, width, address):
    page = read_module(address, width)
    search(page, "trésor")
    page.locator(".md-search-result a[href$='#sous-pli']").click()
    assert landed(page, "sous-pli")
    expect(page.locator(".md-content").get_by_text("Le trésor")).to_be_in_viewport()


def test_a_reload_or_a_return_finds_the_folds_and_the_place_as_they_were(read_module, width):
    page = read_module("", width)
    page.locator("#pli + details > summary").click()
    page.locator("#eq-dedans").scroll_into_view_if_needed()
    place = page.locator("#eq-dedans").bounding_box()["y"]
    for leave_and_return in (page.reload, lambda: (page.goto(page.url + "mots/"), page.go_back())):
        page.wait_for_timeout(100)
        leave_and_return()
        expect(page.locator("#eq-dedans")).to_be_in_viewport()
        expect(page.locator("article details[open]")).to_have_count(1)
        assert page.locator("#eq-dedans").bounding_box()["y"] == pytest.approx(place, abs=2)
