"""A second file, read as the first, then predicted."""

import numpy as np
import pandas as pd
import pytest

import m11

FIRST = """id;usure;charge;atelier;huile;pays;y
1;2,5;10 %;nord;oui;fr;a
2;4;20 %;sud;non;fr;b
3;1;5 %;est;non;fr;a"""
HEADER = "usure;charge;atelier;huile"


@pytest.fixture(scope="module")
def first():
    return m11.read_table(FIRST.encode(), "y", ignore=["id"])


@pytest.fixture(scope="module")
def machines(root):
    file = root / "docs/pratique/pannes.csv"
    header, *lines = file.read_text(encoding="utf-8-sig").splitlines()
    unserviced = "\n".join([header, *(line for line in lines if line.split(";")[6] == "non")]).encode()
    return m11.read_table(file, "panne"), unserviced


def fitted(kind, table):
    """Return the function that predicts, for each way to train."""
    X, y, names = table
    if kind == "path":
        return m11.logistic_path(X, y, [1], feature_names=names).predict_proba
    if kind == "validation":
        return m11.cross_validate_path(X, y, [1], feature_names=names).path.predict_proba
    return getattr(m11.LogisticPathCV([1]).fit(X, y, feature_names=names), kind)


@pytest.mark.parametrize("kind", ["path", "validation", "predict", "predict_proba", "transform"])
def test_the_same_rows_get_the_same_prediction_or_a_refusal(kind, machines):
    table, unserviced = machines
    predict, rows = fitted(kind, table), table.X[table.X[:, -1] == 0]
    np.testing.assert_array_equal(predict(m11.read_table(unserviced, like=table).X), predict(rows))
    with pytest.raises(ValueError, match=r"8 colonne\(s\), contre 9.*like=table"):
        predict(m11.read_table(unserviced, "panne").X)
    frame = pd.DataFrame(rows, columns=table.names)
    assert pd.DataFrame(predict(frame)).round(9).equals(pd.DataFrame(predict(rows)).round(9))
    with pytest.raises(ValueError, match="ordre a changé"):
        predict(frame.iloc[:, ::-1])


@pytest.mark.parametrize(
    ("text", "y"),
    [
        (f"{HEADER}\n1,250;50 %;sud;non", None),
        ("HUILE;date;Atelier ;charge;usure\nNon;4/2/2024;SUD;50%;1,25", None),
        ("usure,charge,atelier,huile\n1.250,50%,sud,non", None),
        (f"{HEADER};y\n1,25;50 %;sud;non;", None),
        (f"{HEADER};y\n1,25;50 %;sud;non;B", ["b"]),
    ],
)
def test_one_row_is_enough_in_any_order_with_or_without_its_target(first, text, y):
    X, labels, names = m11.read_table(text.encode(), like=first)
    assert (X.tolist(), names) == ([[1.25, 0.5, 0, 0, 1, 0]], first.names)
    assert labels == y


def test_a_model_of_one_column_reads_a_file_of_one_column():
    table = m11.read_table(b"usure;y\n2,5;a\n3;b", "y")
    assert m11.read_table(b"usure\n1,5\n4,25\n", like=table).X.tolist() == [[1.5], [4.25]]


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ("1;5 %;ouest;non", "atelier", "catégorie inconnue.*ouest"),
        ("1;5 %;sud;peut-être", "huile", "catégorie inconnue"),
        ("1;5;sud;non", "charge", "sans %"),
        ("forte;5 %;sud;non", "usure", "du texte"),
        ("1.250;5 %;sud;non", "usure", "ambigu"),
        (";5 %;sud;non", "usure", "pas de valeur"),
    ],
)
def test_a_cell_that_the_first_file_does_not_explain_is_named(first, row, column, cause):
    content = f"{HEADER}\n2;5 %;est;oui\n{row}\n3;9 %;est;oui".encode()
    with pytest.raises(m11.TableError, match=f"{cause}.*ligne 3") as caught:
        m11.read_table(content, like=first)
    assert (caught.value.column, caught.value.rows) == (column, (3,))
    assert m11.read_table(content, like=first, **caught.value.options).names == first.names


def test_every_missing_column_is_named(first):
    with pytest.raises(m11.TableError, match="manque à la ligne 1") as caught:
        m11.read_table(b"usure;atelier\n1;sud", "y", like=first)
    assert [doubt.column for doubt in caught.value.doubts] == ["charge", "huile", "y"]


def test_misuse_of_like_is_explained(first):
    for options in (
        {},
        {"like": first.X},
        {"like": first, "ignore": "usure"},
        {"like": first, "target": "id"},
    ):
        with pytest.raises(ValueError, match="like"):
            m11.read_table(FIRST.encode(), **options)


def test_thousands_pass_to_the_second_file_only_if_the_first_had_some():
    rows = "v,y\n" + "1.5,a\n2.25,b\n" * 6
    with pytest.raises(m11.TableError, match="ambigu"):
        m11.read_table(b"v;y\n1,250;a", like=m11.read_table(rows.encode(), "y"))
    table = m11.read_table(f'{rows}"1,250.5",a'.encode(), "y")
    assert m11.read_table(b'v,y\n"1,250",a', like=table).X.tolist() == [[1250]]
