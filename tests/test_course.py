"""Properties of the real course that its build does not check."""

import json
import re

from sphinx.util.inventory import InventoryFile

import m11
from m11.site import addresses


def inventory(site):
    return InventoryFile.loads((site / "objects.inv").read_bytes(), uri="").data


def test_every_address_is_on_the_published_list(site, root):
    listed = {address.published for address in addresses.read(root / "docs/reference/adresses.txt")}
    labelled = {item.uri.removeprefix("./") for item in inventory(site)["std:label"].values()}
    assert labelled - listed == set()


def test_every_public_name_is_on_the_api_page(site):
    documented = {name for kind, names in inventory(site).items() if kind.startswith("py:") for name in names}
    for module in (m11, m11.datasets, m11.exercises):
        assert {f"{module.__name__}.{name}" for name in module.__all__} <= documented


def test_ids_are_unique_and_figures_are_described(articles):
    for url, article in articles.items():
        ids = [element["id"] for element in article.select("[id]")]
        assert len(ids) == len(set(ids)), url
        for picture in article.select(".panels"):
            assert picture["aria-label"]
            assert picture.find_parent("figure").figcaption.get_text(strip=True)


def test_lessons_have_permalinks(articles):
    for article in (article for url, article in articles.items() if url.startswith("cours/")):
        for target in article.select("h2, h3, figure, .equation[id]"):
            assert target.select(f'a[href="#{target["id"]}"]')


def test_search_index_holds_no_markup(site):
    pages = json.loads((site / "search/passages.json").read_text(encoding="utf-8"))
    entries = [passage for page in pages for passage in page["passages"]]
    text = " ".join(entry["text"] for entry in entries if not entry["location"].startswith("projet/"))
    assert "sous-gradient" in text
    assert not re.search(r"stroke|<m[ion]>|\\lambda|xlim|sliders|Revenir à l’exemple|seconde feature", text)
