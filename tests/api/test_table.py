"""Files as people save them: the same table, or an error that says where to look."""

import csv
import io
import unicodedata
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import m11
from m11.api.reading import sheet

PLAIN = """durée;coût;atelier;révisée;panne
75076;-12,5;nord;oui;oui
3;0,125;sud;non;non
41;1200,75;est;oui;non
"""
NAMES = ("durée", "coût", "atelier = est", "atelier = nord", "atelier = sud", "révisée = oui")
X = [[75076, -12.5, 0, 1, 0, 1], [3, 0.125, 0, 0, 1, 0], [41, 1200.75, 1, 0, 0, 1]]


def read(text, target="panne", **options):
    return m11.read_table(text.encode(), target, **options)


def rewritten(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(csv.reader(io.StringIO(text), delimiter=";"))
    return out.getvalue()


def with_column(name, cells):
    """A file whose data start on row 2."""
    return f"{name};x;panne\n" + "".join(f"{cell};{k % 3};{k % 2}\n" for k, cell in enumerate(cells))


SAVED_AS = {
    "plain": PLAIN,
    "tabs": PLAIN.replace(";", "\t"),
    "commas and points": PLAIN.replace(",", ".").replace(";", ","),
    "commas and quoted commas": rewritten(PLAIN),
    "semicolons and points": PLAIN.replace(",", "."),
    "all quoted": rewritten(PLAIN, delimiter=";", quoting=csv.QUOTE_ALL),
    **{f"thousands {s!a}": PLAIN.replace("75076", f"75{s}076") for s in " \xa0\u202f\u2009\u2007'’"},
    "English thousands": rewritten(
        PLAIN.replace(",", ".").replace("75076", "75,076").replace("1200", "1,200")
    ),
    "minus sign": PLAIN.replace("-", "−"),
    "euros": PLAIN.replace("-12,5", "-12,50\xa0€").replace("1200,75", "€1 200,75"),
    "percent": PLAIN.replace("-12,5", "-1250%").replace("0,125", "12,5 %").replace("1200,75", "120 075 %"),
    "scientific": PLAIN.replace("0,125", "1,25E-01"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last newline": PLAIN.strip(),
    "title": "Relevé, premier trimestre\n\n" + PLAIN,
    "padded titles": "Relevé;;;;\nExporté le;12/03/2024;;;\n" + PLAIN,
    "a date far right of the title": "Relevé;;;;12/03/2024\n" + PLAIN,
    "a row of merged headings": "Mesures;;Lieu;;Résultat\n" + PLAIN,
    "sep line": "sep=;\r\n" + PLAIN,
    "empty rows": PLAIN.replace("\n", "\n\n;;;;\n"),
    "empty columns": "".join(f";{line.replace(';', ';;', 1)};\n" for line in PLAIN.splitlines()),
    "stray spaces": PLAIN.replace(";", " ; ").replace("\n", "\xa0\n"),
    "other case": PLAIN.replace("panne", "Panne").replace("oui\n", "OUI\n").replace("nord;oui", "Nord;Oui."),
    "decomposed accents": unicodedata.normalize("NFD", PLAIN),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_every_spelling_gives_the_same_table(text):
    table = read(text, " PANNE ")
    assert (table.X.tolist(), table.y.tolist(), table.names) == (X, ["oui", "non", "non"], NAMES)


@given(
    st.lists(st.text("éèàçôœÉ€°’«»µ abc", min_size=1, max_size=6), min_size=1, max_size=3),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from([0, 1, 300]),
)
def test_short_french_text_survives_every_encoding(words, encoding, padding):
    names = [f"n{word}n{k}" for k, word in enumerate(words)]
    text = ";".join([*names, "y"]) + "\r\n" + ("1;" * len(names) + "0\r\n") * (padding + 1)
    assert m11.list_columns(text.encode(encoding)) == (*(" ".join(name.split()) for name in names), "y")


def test_one_late_accent_decides_the_encoding():
    text = "x;panne\n" + "1;non\n" * 5000 + "2;réparé\n"
    assert {m11.read_table(text.encode(code), "panne").y[-1] for code in ("utf-8", "cp1252")} == {"réparé"}


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).with_name("exports").glob("*.csv")), ids=lambda f: f.stem
)
def test_exports_of_a_french_libreoffice(file):
    """One sheet, with a title, a margin, an empty row and formatted cells, exported by LibreOffice Calc."""
    with pytest.raises(m11.TableError) as caught:
        m11.read_table(file, "panne")
    refused = {doubt.column: doubt.rows[0] for doubt in caught.value.doubts}
    assert refused == {"ratio": 7, "jour": 4, "long": 4, "mois": 4}
    table = m11.read_table(file, "panne", ignore=refused)
    assert table.y.tolist() == ["oui", "non", "non", "oui"]
    assert dict(zip(table.names, table.X.T.tolist(), strict=True)) == {
        "heures": [75076, 980, 1200300, 1234],
        "coût": [1234.5, -12, 0, 99.99],
        "taux": [0.125, 0.5, 1, 0.07],
        "écart (°C)": [-3.5, 1.234, 2, -0.25],
        "petit": [1.5e-7, 2e-9, 3e5, 1],
        "révisée = vrai": [1, 0, 1, 0],
        "atelier = cœur": [0, 0, 1, 0],
        "atelier = nord": [1, 0, 0, 1],
        "atelier = sud; bis": [0, 1, 0, 0],
        "compta": [1234.5, -12, 0, 99.99],
    }


@given(
    st.lists(st.integers(-(10**12), 10**12), min_size=1, max_size=6),
    st.sampled_from([(" ", ","), ("\u202f", ","), (".", ","), (",", "."), ("", "."), ("'", ".")]),
)
def test_written_numbers_are_read_back_exactly(cents, marks):
    cells = [f"{value / 100:,.2f}".translate(dict(zip(b",.", marks, strict=True))) for value in cents]
    assert read(with_column("v", cells)).X[:, 0].tolist() == [value / 100 for value in cents]


@pytest.mark.parametrize(
    ("name", "cells", "row", "cause"),
    [
        ("v", ["1", "", "3"], 3, "cellule vide"),
        ("v", ["a", "b", ""], 4, "cellule vide"),
        *(
            ("v", ["1", "2", cell], 4, "pas de valeur")
            for cell in ("#DIV/0!", "#VALEUR !", "#N/A", "Err :502", "NA")
        ),
        ("v", ["1", "2", "environ 3"], 4, "texte parmi des nombres"),
        ("v", ["1", "2", "12 34"], 4, "texte parmi des nombres"),
        ("v", ["a", "2", "b"], 3, "nombre parmi du texte"),
        *(("v", ["TRUE", "FALSE", cell], 4, "pas de valeur") for cell in ("NA", "<NA>", "?")),
        ("v", ["12 %", "15", "20 %"], 3, "pourcentages et nombres.*15"),
        ("v", ["12", "15 %", "20"], 3, "pourcentages et nombres.*15"),
        ("v", ["1,250", "2,375", "1.5"], 4, r"deux façons.*1\.5"),
        ("v", ["1,25", "2.375", "1,5"], 3, r"deux façons.*2\.375"),
        ("v", ["1", "1e999"], 3, "démesuré"),
        *(("v", [f"12{unit}", f"35{unit}"], 2, "unité") for unit in (" kg", "kg", "°", " m2", " k€")),
        *(
            ("v", [day, day, day.replace("4", "5").replace("30", "45")], 2, "date")
            for day in ("04/02/24", "2024-02-04T10:00", "4.2.2024", "1er mai 2024", "04-mars", "9:30", "8h30")
        ),
        ("v", ["2", "1,234"], 3, "ambigu"),
        ("v", ["2", "1.234"], 3, "ambigu"),
        ("nom", [f"M{k}" for k in range(12)], 2, "identifiant"),
        ("v", range(12, 0, -1), 2, "identifiant"),
        ("v", [k for k in range(14) if k != 5], 2, "identifiant"),
        *(
            (name, [75, 13, 75, 69], 2, "identifiant")
            for name in ("id_patient", "PassengerId", "Code postal")
        ),
        ("v", np.random.default_rng(0).permutation(200)[:80], 2, "identifiant"),
        ("département", [75, 13, 75, 69], 2, "un code"),
        ("N° client", [407, 12, 9001], 2, "identifiant"),
    ],
)
def test_a_doubtful_cell_is_placed_and_each_option_offered_works(name, cells, row, cause):
    text = with_column(name, cells)
    with pytest.raises(m11.TableError, match=rf"«\s{name}\s».*{cause}.* ligne {row}\b") as caught:
        read(text)
    doubt = caught.value.doubts[0]
    assert {"ignore": [name]} in [remedy.options for remedy in doubt.remedies]
    for _, options in doubt.remedies:
        table = read(text, decimal=",", **options) if "façons" in cause else read(text, **options)
        assert len(table.y) == len(cells) - any(option.startswith("skip") for option in options)
        assert (table.names == ("x",)) == ("ignore" in options)


def test_rows_are_numbered_as_in_a_spreadsheet():
    with pytest.raises(m11.TableError) as caught:
        read('sep=;\nTitre\n\n"deux\nlignes";panne\n1;oui\n\n2;\n')
    assert (caught.value.column, caught.value.rows) == ("panne", (6,))


@pytest.mark.parametrize(
    ("text", "options", "value"),
    [
        ("v;panne\n1,234;a\n2,5;b", {}, 1.234),
        ("v;panne\n1,234;a\n2,000,000;b", {}, 1234),
        ("v;w;panne\n1,234;0,5;a", {}, 1.234),
        ("v,w,panne" + '\n"1,234",0.5,a' * 10, {}, 1234),
        ("v,panne\n1.234,a", {}, 1.234),
        ("v;panne\n1,234;a", {"decimal": ","}, 1.234),
        ("v;panne\n1,234;a", {"decimal": "."}, 1234),
    ],
)
def test_the_file_or_the_option_settles_a_number_with_three_decimals(text, options, value):
    assert read(text, **options).X[0, 0] == value


@pytest.mark.parametrize(
    "text", ["v;w;panne\n1,250;2.1;a", "v;w;panne\n1.250;0,5;a", 'v,w,panne\n"1,250",2.1,a']
)
def test_another_column_never_multiplies_a_number_by_a_thousand(text):
    with pytest.raises(m11.TableError, match="ambigu"):
        read(text)


def test_the_target_is_found_with_either_apostrophe_and_never_offered_for_removal():
    assert repr(read("v;l’état\n5;0\n2;1", "l'état").y.tolist()) == "[0, 1]"
    with pytest.raises(m11.TableError, match="skip_incomplete=True") as caught:
        read("v;panne\n1;x\n2;\n3;y")
    assert "ignore" not in str(caught.value)


def test_categories_that_resemble_something_else_stay_categories():
    levels = ["18-25 ans", "mars", "na", "3a", "marseille 13e"]
    assert read(with_column("v", levels)).names == (*(f"v = {level}" for level in sorted(levels)), "x")


def test_a_numeric_target_stays_numeric():
    assert read(PLAIN, "coût").y.tolist() == [-12.5, 0.125, 1200.75]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (PLAIN.replace("panne", "état").encode(), {}, "Aucune colonne.*panne.*durée.*état"),
        (PLAIN.encode(), {"ignore": ["date"]}, "Aucune colonne.*date"),
        (PLAIN.encode(), {"ignore": "Panne"}, "est la cible"),
        (PLAIN.encode(), {"decimal": ";"}, "decimal doit valoir"),
        (PLAIN.encode(), {"skip_rows": [2, 3, 4]}, "aucune ligne"),
        (PLAIN.replace("sud", '"sud').encode(), {}, "ligne 3, un guillemet"),
        (b"v;panne\n1;a", {"ignore": ["v"]}, "aucune colonne pour prédire"),
        (b"v;v;panne\n1;2;a", {}, "2 colonnes s’appellent"),
        (b"v,panne\n1,a\n2,5,b\n3,a", {}, "ligne 3"),
        (b"v,panne\n1,5,a\n2,5,b\n3,5,a", {}, "virgule"),
        (b"v;panne\n", {}, "aucune ligne sous son en-tête"),
        pytest.param(b"v;" * 60_000 + b"panne" + b"\n1;a" * 2000, {}, "trop grand", id="an endless header"),
        (b"", {}, "pas de tableau"),
        (b"PK\3\4...", {}, "classeur"),
        (b"\x89PNG\0\0", {}, "pas du texte"),
    ],
)
def test_an_unusable_file_or_option_is_explained(content, options, message):
    with pytest.raises(ValueError, match=message):
        m11.read_table(content, "panne", **options)


def test_a_file_is_found_by_its_path_and_refused_past_the_size_limit(tmp_path, monkeypatch):
    file = tmp_path / "relevé de mai.csv"
    with pytest.raises(FileNotFoundError, match=r"relevé de mai.*n’existe pas"):
        m11.read_table(file, "panne")
    file.write_bytes(PLAIN.encode("cp1252"))
    np.testing.assert_array_equal(m11.read_table(str(file), "panne").X, X)
    assert m11.list_columns(file) == ("durée", "coût", "atelier", "révisée", "panne")
    monkeypatch.setattr(sheet, "MAX_MEGABYTES", 0)
    with pytest.raises(m11.TableError, match="dépasse 0 Mo"):
        m11.read_table(file, "panne")
