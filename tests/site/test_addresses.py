import pytest
from sphinx.util.inventory import InventoryFile


@pytest.mark.parametrize("address", ["/ancienne/", "/#ancienne", "/#ancienne -> /#absente"])
def test_published_address_cannot_vanish(tiny, address):
    tiny.write("adresses.txt", f"# commentaire\n/\n{address}\n")
    assert "docs/adresses.txt:3: l’adresse publiée" in tiny.failure()


def test_redirect_keeps_the_old_address_and_its_label(tiny):
    tiny.configure("mkdocstrings: {enable_inventory: true}, ")
    tiny.page("## Neuve {#neuve}", "cours/b.md")
    tiny.write("adresses.txt", "/cours/a/ -> /cours/b/\n/cours/a/#neuve\n/#vieille -> /cours/b/#neuve\n")
    tiny.build()
    assert 'href="../b/"' in tiny.html("cours/a")
    assert 'id="vieille" data-search-exclude><a href="cours/b/#neuve"' in tiny.html()
    labels = InventoryFile.loads((tiny.out / "objects.inv").read_bytes(), uri="").data["std:label"]
    assert labels["m11-a"].uri == "cours/b/"
    assert labels["m11-accueil-vieille"].uri == labels["m11-a-neuve"].uri == "cours/b/#neuve"


def test_two_pages_cannot_share_a_label(tiny):
    tiny.page("", "a/page.md").page("", "b/page.md")
    assert "m11-page sert deux fois" in tiny.failure()
