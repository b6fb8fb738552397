"""The form of « À toi », in real Pyodide, on a phone."""

import numpy as np
import pytest
from playwright.sync_api import expect

import m11

from .test_python import PATIENCE, mirror, student  # noqa: F401

MARKUP = "<img src=x onerror=alert(1)>"


def readings():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 3)).round(2)
    broken = np.where(X[:, 0] - X[:, 1] + 0.5 * rng.normal(size=150) > 0, "oui", "non")
    shops = rng.choice(["est", "nord", "sud"], 150)
    return [[f"M{k}", *(str(x).replace(".", ",") for x in X[k]), shops[k], broken[k]] for k in range(len(X))]


def save(file, rows):
    header = ["id", "durée", MARKUP, "bruit", "atelier", "panne"]
    file.write_bytes("\r\n".join(map(";".join, [header, *rows])).encode("cp1252"))


def test_a_student_mends_a_file_in_the_page_and_in_the_spreadsheet(student, tmp_path):  # noqa: F811
    blocks, page, methods = student.open("pratique/donnees-reelles/"), student.page, set()
    page.context.on("request", lambda request: methods.add((request.method, "?" in request.url)))
    form, file, rows = page.locator("[data-own-table]"), tmp_path / "mes relevés.csv", readings()
    result, target = form.locator(".result"), form.get_by_label("Colonne à prédire")

    def pick(path):
        with page.expect_file_chooser() as chooser:
            form.get_by_role("button", name="Choisir un fichier").click()
        chooser.value.set_files(path)

    def press(name, then):
        form.get_by_role("button", name=name).first.click()
        expect(result).to_contain_text(then, timeout=PATIENCE)

    pick({"name": "a.xlsx", "mimeType": "", "buffer": b"PK\3\4"})
    expect(result).to_contain_text("un classeur", timeout=PATIENCE)

    # Every fault at once, each choice shown and undoable.
    rows[5][1], rows[9][-1] = "", "ouii"
    save(file, rows)
    pick(file)
    expect(target).to_have_value("panne")
    press("Tracer le chemin", "ligne 7")
    expect(result).to_contain_text("identifiant")
    expect(result).not_to_contain_text("=")  # Buttons stand for Python's options.
    press("Appliquer chaque premier choix", "« ouii » à la ligne 11")
    press("Écarter cette ligne", "sur 148 lignes")
    press("Annuler « Écarter cette ligne : 11 »", "ouii")
    press("Écarter cette ligne", "sur 148 lignes")

    # The same name, mended: no old choice applies.
    del rows[9], rows[5]
    save(file, rows)
    pick(file)
    expect(form.get_by_role("listitem")).to_have_count(0)
    expect(target).to_have_value("panne")
    press("Tracer le chemin", "identifiant")
    press("Écarter cette colonne", "sur 148 lignes")
    X, y, names = m11.read_table(file, "panne", ignore=["id"])
    expected = m11.cross_validate_path(X, y, feature_names=names)
    assert {"durée", MARKUP} <= set(expected.selected())
    drawing = form.get_by_role("img", name="poids de chaque feature").locator("svg").first
    assert drawing.bounding_box()["height"] > 100
    assert form.locator(".weights td:nth-child(2)").all_text_contents() == list(expected.selected())
    shown = result.locator("strong").first.inner_text().split()[2]
    assert float(shown.replace(",", ".")) == pytest.approx(expected.C_1se, rel=0.01)
    assert form.locator("img").count() == 0

    # The blocks open the file by the call that the report gives.
    code = f"import m11\nlen({result.locator('code').inner_text()}.y)"
    assert student.run(blocks.filter(has_text="print(table)").first, code) == ("done", "148\n")

    # A report asked for one target never shows under another.
    form.get_by_role("button", name="Tracer le chemin").evaluate(
        """start => {
            const select = start.closest("[data-own-table]").querySelector("select");
            start.click();
            select.value = "atelier";
            select.dispatchEvent(new Event("change"));
        }"""
    )
    expect(form.locator(".own-run")).to_have_count(0, timeout=PATIENCE)
    expect(result).to_be_empty()
    press("Tracer le chemin", "identifiant")
    press("Écarter cette colonne", "d’autres valeurs")
    press("Opposer « nord » au reste", "sur 148 lignes")
    assert methods == {("GET", False)}
