"""The manual's exercise for M12, whose exercise 1 is not M11's."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from m11 import cli

from . import runtime
from .test_python import Reader

CONFIG = """
site_name: M12
theme: {name: material, font: false}
plugins:
  - m11: {notebook: {exercises: exercices.md, page: tp.md, package: m11}}
  - m11-reader: {package: m11, pyodide: !ENV M11_PYODIDE_URL}
  - markdown-exec
"""
RIGHT, WRONG = "Exercice 1 ✓ Juste !\n", "Exercice 1 ✗ Pas encore. Multiplie le côté par lui-même.\n"
BOTH_ANSWERS = "check(1, 9)\ncheck(1, 0.5025)"


@pytest.fixture
def docs(root, tmp_path, monkeypatch):
    manual = (root / "docs/projet/ecrire-un-exercice.md").read_text(encoding="utf-8")
    files = {name: text for _, name, text in re.findall(r'(?ms)^(`{3,})\w+ title="(.+?)"\n(.*?)^\1$', manual)}
    files |= {
        "mkdocs.yml": CONFIG,
        "docs/index.md": "# Accueil\n",
        "docs/tp.md": "# Carnet\n\n<!-- insert: carnet -->\n\n[Télécharger](m12-tp.ipynb){ download }\n",
    }
    (tmp_path / "docs").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path / "docs"


def test_a_module_is_graded_against_its_own_keys_everywhere(docs, chromium, root, tmp_path, monkeypatch):
    with (
        runtime.serving(runtime.mirror(root / ".cache"), {}) as (copy, asked),
        runtime.serving(tmp_path / "site", {}) as (base, _),
        chromium.new_context() as context,
    ):
        monkeypatch.setenv("M11_PYODIDE_URL", copy)
        assert cli.main(["build"]) == 0
        student = Reader(context.new_page(), base, asked, {})
        student.open("exercices/")
        box = student.page.locator(".answer")
        for answer, status in [("9", "right"), ("0,5025", "wrong")]:
            box.get_by_role("textbox").fill(answer)
            box.get_by_role("button").click()
            expect(box).to_have_attribute("data-status", status)

        starter = student.open("tp/").filter(has_text="ta réponse")
        assert student.run(starter, BOTH_ANSWERS) == ("done", RIGHT + WRONG)

        with student.page.expect_download() as download:
            student.page.get_by_role("link", name="Télécharger").click()
        notebook = nbformat.read(download.value.path(), as_version=4)
        install, *cells = (cell for cell in notebook.cells if cell.cell_type == "code")
        assert "%pip" in install.source  # it would change this environment
        cells[-1].source = BOTH_ANSWERS
        cells[-1].source += "\nimport m11\nm11.exercises.check(1, 0.5025)"
        notebook.cells = cells
        (tmp_path / "home").mkdir()
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path / "home"}}).execute()
        assert "".join(output.text for output in cells[-1].outputs) == RIGHT + WRONG + RIGHT


def test_a_module_that_borrows_the_keys_of_m11_is_refused(docs, capsys):
    page = docs / "exercices.md"
    text = page.read_text(encoding="utf-8").replace('Checker("m12-cles.toml")', "M11")
    text = text.replace("m11.exercises import Checker", "m11.exercises.checker import M11")
    text = text.replace("verified(1, side**2)", "verified(6, 0.0561, enters=0.00129, returns=0.733)")
    page.write_text(text.replace("check(1, side**2)", "check(6, 0.0561)"), encoding="utf-8")
    assert cli.main(["verify"]) == 1
    assert "cette clé est celle de M11" in capsys.readouterr().err
