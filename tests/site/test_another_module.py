"""What the author of M12 does: copy the manual, paste our links, and upgrade m11."""

import re
import shutil
from pathlib import Path

import yaml
from bs4 import BeautifulSoup
from markdown import markdown
from sphinx.util.inventory import InventoryFile

from m11 import cli

M11, UNKNOWN = "https://example.org/m11/", "ADRESSE-DU-SITE/"


def test_manuals_example_gives_checked_numbers_formulas_and_figures(root, tmp_path, monkeypatch):
    manual = (root / "docs/projet/ecrire.md").read_text(encoding="utf-8")
    files = {name: text for _, name, text in re.findall(r'(?ms)^(`{3,})\w+ title="(.+?)"\n(.*?)^\1$', manual)}
    assert len(files["mkdocs.yml"].splitlines()) <= 10
    (tmp_path / "docs").mkdir()
    for name in ("mkdocs.yml", "docs/index.md"):
        (tmp_path / name).write_text(files[name], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert [cli.main([command]) for command in ("verify", "accept", "build")] == [1, 0, 0]

    site = tmp_path / "site"
    page = BeautifulSoup((site / "index.html").read_text(encoding="utf-8"), "html.parser")
    assert page.article.select("math") and page.article.select("figure svg") and page.article.select(".check")
    assert page.article.h1.get_text().startswith("M12 ·")
    assert page.article.select_one('a[href^="https://example.org"]').get_text().startswith("M11")
    ours = [tag.get("href") or tag["src"] for tag in page.select('[href*="assets/m11"], [src*="assets/m11"]')]
    assert len(ours) >= 3
    assert all((site / address).exists() for address in ours)
    labels = InventoryFile.loads((site / "objects.inv").read_bytes(), uri="").data["std:label"]
    assert "m12-accueil" in labels
    assert all(name.startswith("m12-") for name in labels)


def test_a_module_written_for_0_2_builds_with_what_it_stored(root, tmp_path, monkeypatch):
    """Its figure reference and its addresses were written by the `m11 accept` of that release."""
    monkeypatch.chdir(shutil.copytree(root / "tests/site/module-0.2", tmp_path / "m12"))
    assert cli.main(["build"]) == 0
    page = Path("docs/index.md")
    page.write_bytes(page.read_bytes().replace(b"plot(lams,", b"plot(lams[::-1],"))
    assert cli.main(["verify"]) == 1


def test_every_form_that_liens_offers_is_pasted_and_builds(site, articles, tmp_path, monkeypatch):
    offered = [
        {code.previous.strip(): code.get_text().replace(UNKNOWN, M11) for code in target.select("code")}
        | {"title": target.summary.contents[0].strip()}
        for target in articles["reference/liens/"].select(".target")
    ]
    forms = [(form, one) for one in offered for form in ("Markdown", "MkDocs", "Image") if form in one]
    pasted = [one[form] for form, one in forms] + [f"[ici]({one['Adresse']})" for one in offered]
    pasted += [one["Adresse"] for one in offered]
    config = yaml.safe_load(articles["reference/liens/"].select_one(".language-yaml code").get_text())
    [inventory] = config["plugins"][0]["mkdocstrings"]["handlers"]["python"]["inventories"]
    inventory.update(url=(site / "objects.inv").as_uri(), base_url=M11)
    config["plugins"] += ["markdown-exec", {"m11": {"modules": {"M11": {"topic": "lasso", "url": M11}}}}]
    (tmp_path / "mkdocs.yml").write_text(yaml.dump({"site_name": "M12", **config}), encoding="utf-8")
    (tmp_path / "docs").mkdir()
    with_code = '# Titre\n\n```python exec="1"\nx = 1\n```'
    (tmp_path / "docs/index.md").write_text("\n\n".join([with_code, *pasted]), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cli.main(["build"]) == 0

    page = BeautifulSoup((tmp_path / "site/index.html").read_text(encoding="utf-8"), "html.parser")
    shown = page.select(f'a[href^="{M11}"], img[src^="{M11}"]')
    assert len(shown) == len(forms) + len(offered)
    for tag, (form, one) in zip(shown, forms, strict=False):
        if form == "Image":
            assert (tag["alt"], (site / tag["src"].removeprefix(M11)).exists()) == (one["title"], True)
        else:
            assert (tag.get_text(), tag["href"].replace("/./", "/")) == (one["title"], one["Adresse"])
        assert not re.search(r"`|\]\(", one["title"])


def test_a_title_is_offered_as_it_reads(tiny):
    tiny.page("## Le *vrai* [`f_x`](index.md), `a*b*c` et `<i>` {#a}")
    tiny.write("liens.md", "# Liens\n\n<!-- insert: liens -->\n").build()
    target = BeautifulSoup(tiny.html("liens"), "html.parser").select(".target")[1]
    pasted = BeautifulSoup(markdown(target.select("code")[1].get_text()), "html.parser")
    assert target.summary.contents[0].strip() == pasted.a.get_text() == "Le vrai f_x, a*b*c et <i>"
