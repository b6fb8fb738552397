"""The preview points at what is wrong."""

from bs4 import BeautifulSoup

from m11.site import parse
from m11.site.compiler import finish
from m11.site.model import Page, Settings, Values
from m11.site.render import faults, islands
from m11.site.render.page import Surroundings


def test_the_banner_links_to_each_wrong_number_and_outlines_it(tmp_path):
    document = parse.page("{{ 1,6 = x }}, {{ 1,7 = x }}, $y = {{ 1,8 = x }}$, soit −{{ 1,6 = x }} et 12.")
    values = Values(computed={marker.span.start: (1.6,) for marker in document.markers.values()})
    result = finish(
        Page("a.md", "a/", "A", document), values, Surroundings(Settings("M11", {}, tmp_path), {}, {})
    )
    html = faults.banner(result.faults, []) + islands.replace(result.markdown, str)
    page = BeautifulSoup(html, "html.parser")
    assert len(page("li")) == 4
    assert [link["href"] for link in page("a")] == ["#v2", "#v3", "#v4"]
    assert all(page.select(link["href"]) for link in page("a"))
    outlined = [page.select_one(style.string.partition("{")[0]).text for style in page("style")]
    assert outlined == ["1,7", "y=1,8,", "1,6"]
