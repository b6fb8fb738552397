"""A wheel holds what the published site is built from, and nothing else."""

import csv
import hashlib
import os
import shutil
import tarfile
from base64 import urlsafe_b64decode
from urllib.parse import quote
from zipfile import ZipFile

import pytest

from m11.site.adapters import reader
from m11.site.publish import sources, wheel

SECRET = "Zanzibar"
HIDING = """
site_url: https://example.org/m12/
exclude_docs: /examen*.md
draft_docs: brouillons/
nav: [index.md, liens.md, {Zanzibar: [examen.md, {Suite: brouillons/suite.md}]}]
"""
HIDDEN_IN_DOCS = [
    *("examen.md", "examen.figures/fig-a.txt", "brouillons/suite.md", "brouillons/suite.figures/fig-a.txt"),
    *("brouillons/notes.csv", "index.md~", "index.md.orig", "#index.md#", ".index.md.swp", "data.csv.bak"),
    *("index.figures/note.txt", "index.figures/fig-a.txt~", "parti.figures/fig-a.txt", ".env"),
]
HIDDEN_IN_PACKAGE = [
    *("cli.py~", "cli.py.orig", "._cli.py", "pense-bete.txt", "core/sujet.md", "essai.ipynb"),
    *("site/assets/scripts/site.js~", "site/pyodide/session.py.bak", "__pycache__/vieux.pyc"),
]


def contents(file):
    if file.suffix == ".whl":
        with ZipFile(file) as zipped:
            return {name: zipped.read(name) for name in zipped.namelist()}
    with tarfile.open(file) as tar:
        return {one.name.partition("/")[2]: tar.extractfile(one).read() for one in tar}


def current(site, package="m11"):
    return wheel.address(package, (site / wheel.version_address(package)).read_text(encoding="ascii"))


def test_the_published_wheels_hold_the_very_code_and_pages_and_record_them(root, site):
    for address in {current(site), wheel.address("m11"), "paquet/m11-0.2.0-py3-none-any.whl"}:
        held = contents(site / address)
        docs = [*root.glob("docs/**/*.md"), *root.glob("docs/**/*.figures/*.txt"), root / "mkdocs.yml"]
        for file in [*root.glob("m11/**/*.py"), *docs]:
            name = file.relative_to(root).as_posix()
            assert held[name if name.startswith("m11/") else f"m11/sources/{name}"] == file.read_bytes()
        record = next(name for name in held if name.endswith("/RECORD"))
        rows = csv.reader(held.pop(record).decode().splitlines())
        assert {
            name: (urlsafe_b64decode(digest[7:] + "="), int(size)) for name, digest, size in rows if size
        } == {name: (hashlib.sha256(content).digest(), len(content)) for name, content in held.items()}


def test_nothing_hidden_reaches_the_site_its_wheels_or_what_pip_builds(tiny, root, run):
    tiny.configure(plugins="search, m11-search, m11-reader: {package: m11}, ")
    tiny.config.write_text(tiny.config.read_text(encoding="utf-8") + HIDING, encoding="utf-8")
    tiny.page("## A {#fig-a}").write("index.figures/fig-a.txt", "gardé").write("data.csv", "gardé")
    tiny.write("liens.md", "# Relevés\n\n<!-- insert: liens -->\n\n<!-- insert: verification -->\n")
    shutil.copytree(root / "m11", tiny.folder / "m11", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(root / name, tiny.folder)
    for name in [*HIDDEN_IN_DOCS, *(f"../m11/{name}" for name in HIDDEN_IN_PACKAGE), "../notes.txt"]:
        tiny.write(name, f"# {SECRET}\n\n## {SECRET} {{#fig-a}}\n")

    for command in (
        ["m11", "build"],
        ["build", "--no-isolation"],
        ["build", "--no-isolation", "-w", "-o", "w"],
    ):
        done = run("-m", *command, cwd=tiny.folder)
        assert done.returncode == 0, done.stderr
    published = {file.as_posix(): file.read_bytes() for file in tiny.out.rglob("*") if file.is_file()}
    wheels = [contents(file) for file in tiny.folder.rglob("*.whl")]
    for held in [published, *wheels, contents(*tiny.folder.glob("dist/*.tar.gz"))]:
        leaks = [name for name, content in held.items() if SECRET.encode() in content]
        assert all(name.endswith("mkdocs.yml") for name in leaks), leaks
    assert not [name for name, content in published.items() if b"examen" in content and ".whl" not in name]
    [names] = {frozenset(name for name in held if ".dist-info" not in name) for held in wheels}
    assert len(wheels) >= 4
    assert {name.removeprefix("m11/sources/docs/") for name in names if "/docs/" in name} == {
        *("index.md", "liens.md", "adresses.txt", "data.csv", "index.figures/fig-a.txt")
    }


def test_a_package_keeps_the_data_that_its_code_names(tmp_path):
    kept = ["__init__.py", "mots.txt", "tables/2024/a.npz"]
    for name in [*kept, "notes.txt", "brouillons/a.npz", "tables/a.npz~"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("""read('mots.txt'), read(f"tables/{year}/{n}.npz")""", encoding="utf-8")
    assert list(sources.of_package(tmp_path)) == kept


def test_the_version_follows_the_content_but_not_dates_or_line_ends(tmp_path):
    page = tmp_path / "été, 2.md"

    def built(content):
        page.write_bytes(content)
        os.utime(page, (len(content), len(content)))
        return wheel.build("tqdm", {f"tqdm/{page.name}": page})

    assert built(b"x\n") == built(b"\xef\xbb\xbfx\r\n")
    assert built(b"x\n")[0] != built(b"y\n")[0]


def test_another_module_needs_no_package_and_may_name_its_own_runtime(tiny):
    tiny.configure(plugins="m11-reader: {pyodide: copie}, ").build()
    assert not list(tiny.out.rglob("*.whl"))
    assert 'runtime = new URL("copie/", root)' in (tiny.out / reader.SETTINGS).read_text(encoding="utf-8")
    assert (
        "« absent » n’est pas installé" in tiny.configure(plugins="m11-reader: {package: absent}, ").failure()
    )


def test_the_home_page_names_todays_wheel_and_the_pages_python_an_address_that_stays(tiny):
    tiny.configure(plugins="m11-reader: {package: tqdm}, ")
    with tiny.config.open("a", encoding="utf-8") as config:
        config.write("site_url: https://example.org/m12/\n")
    tiny.page("[La roue](PAQUET.whl)\n\n```sh\npip install ADRESSE-DU-SITE/PAQUET.whl\n```").build()
    assert f"https://example.org/m12/{quote(current(tiny.out, 'tqdm'))}" in tiny.html()
    settings = (tiny.out / reader.SETTINGS).read_text(encoding="utf-8")
    tiny.page("Retouchée.").build()
    assert wheel.address("tqdm") in settings
    assert b"Retouch" in contents(tiny.out / wheel.address("tqdm"))["tqdm/sources/docs/index.md"]


@pytest.mark.parametrize("requirement", ["m11>=0.2", "m11 @ https://example.org/m11.whl"])
def test_a_package_that_needs_m11_never_sends_pip_to_an_index_for_it(tiny, monkeypatch, requirement):
    metadata = f"Name: m12\nVersion: 1.0\nRequires-Dist: pandas\nRequires-Dist: {requirement}\n"
    tiny.write("../m12-1.0.dist-info/METADATA", metadata).write("../m12/__init__.py", "")
    monkeypatch.syspath_prepend(tiny.folder)
    tiny.write("tp.md", "# Carnet\n\n<!-- insert: carnet -->\n")
    tiny.configure(
        "m11-reader: {package: m12}, ", "notebook: {exercises: index.md, page: tp.md, package: m12},"
    )
    if "@" not in requirement:
        assert "« m11 @ https://" in tiny.failure()
        return
    tiny.build()
    needs, wheels = (
        line for line in (tiny.out / "m11-tp.ipynb").read_text("utf-8").split("\n") if "%pip" in line
    )
    assert "pandas" in needs and "m11" not in needs
    assert "--no-deps" in wheels and requirement in wheels
