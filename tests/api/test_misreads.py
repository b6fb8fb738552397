"""Files that could be read wrongly in silence: they are read rightly, shown, or refused all at once."""

import pickle
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import m11

FRAMES = Path(__file__).with_name("exports") / "frames"


def read(text, target="y", **options):
    return m11.read_table(text.encode(), target, **options)


def refusal(text, target="y", **options):
    with pytest.raises(m11.TableError) as caught:
        read(text, target, **options)
    return caught.value


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False, sep=";")


@pytest.mark.parametrize("decimal", [None, ",", "."])
@pytest.mark.parametrize("separator", ";,")
def test_a_stray_point_multiplies_nothing_by_a_thousand(decimal, separator):
    error = refusal('v;y\n"1,250";a\n"2,375";b\n1.5;a'.replace(";", separator), decimal=decimal)
    assert (error.column, error.rows) == ("v", (4,))


@pytest.mark.parametrize("options", [{}, {"keep": ["lieu"]}])
@pytest.mark.parametrize("codes", [["01000", "75011", "13001"], ["06", "2A", "75"]])
def test_a_leading_zero_makes_a_category(codes, options):
    table = read(csv(lieu=codes * 4, y=[0, 1] * 6), **options)
    assert table.names == tuple(f"lieu = {code.lower()}" for code in sorted(codes))


def test_a_stray_leading_zero_among_quantities_is_placed():
    assert "zéro de tête à la ligne 13" in str(refusal(csv(v=[*range(20, 75, 5), "07"], y=[0, 1] * 6)))


def test_any_column_can_be_read_as_categories():
    assert (
        read(csv(classe=[3, 1, 2], y=[0, 1, 0]), categories="classe").X.tolist()
        == np.eye(3)[[2, 0, 1]].tolist()
    )


def test_a_missing_target_is_not_a_class():
    text = csv(v=[1, 5, 2], y=["oui", "NA", "non"])
    assert refusal(text).rows == (3,)
    assert read(text, skip_incomplete=True).y.tolist() == ["oui", "non"]


@pytest.mark.parametrize("file", sorted(FRAMES.glob("*.csv")), ids=lambda file: file.stem)
def test_default_exports_of_r_and_pandas(file):
    """One data frame, with row labels, a missing number and a missing logical."""
    table = m11.read_table(file, "panne", skip_incomplete=True)
    assert (table.y.tolist(), table.rows.tolist()) == (["oui", "non", "non", "oui"], [2, 3, 4, 7])
    assert dict(zip(table.names, table.X.T.tolist(), strict=True)) == {
        "heures": [75076, 980, 1e5, 56],
        "durée": [1.25, 2.375, 0.5, 4.125],
        "révisée = true": [1, 0, 1, 0],
        "atelier = est": [0, 0, 1, 1],
        "atelier = nord": [1, 0, 0, 0],
        "atelier = sud": [0, 1, 0, 0],
        "code = 01": [0, 0, 1, 0],
        "code = 06": [1, 0, 0, 0],
        "code = 75": [0, 1, 0, 1],
    }


def test_a_header_one_cell_short_is_refused_with_no_option_to_shift_it():
    with pytest.raises(m11.TableError, match=r"plus de cellules que l’en-tête.*write\.table") as caught:
        m11.read_table(FRAMES / "r-write-table.tsv", "panne")
    assert caught.value.options is None


def test_saved_row_labels_are_left_out_even_when_shuffled():
    frame = pd.DataFrame({"Unnamed: 0": range(200), "v": 0.5, "y": np.arange(200) < 100})
    table = read(frame.sample(15, random_state=0).to_csv(index=False))
    assert table.names == ("v",)
    assert "Unnamed: 0  écartée" in repr(table)


def test_another_unnamed_column_is_refused():
    error = refusal("v;;y\n1;5;a\n2;;b")
    assert (error.column, read("v;;y\n1;5;a\n2;;b", ignore=[error.column]).names) == ("colonne B", ("v",))


def measures(seed, rows=40):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "a": rng.integers(18, 80, rows),
            "b": rng.normal(5, 3, rows).round(1),
            "y": rng.gamma(2, 90, rows).round(),
        }
    )


@pytest.mark.parametrize("top", [True, False])
@pytest.mark.parametrize(("kinds", "digits"), [("sum", 1), ("mean", 2), ("mean", 12), ("sum mean", 1)])
def test_totals_and_means_are_named(kinds, digits, top):
    body = measures(0)
    extra = body.agg(kinds.split()).round(digits)
    text = pd.concat([extra, body] if top else [body, extra]).to_csv(index=False)
    error = refusal(text)
    assert "total ou la moyenne" in str(error)
    np.testing.assert_array_equal(read(text, **error.options).y, body.y)


def test_a_total_is_named_when_it_counts_rows_that_are_skipped():
    body = measures(0).astype(float)
    body.loc[3:6, "b"] = np.nan
    text = pd.concat([body, body.agg(["sum"]).round(1)]).to_csv(index=False)
    assert refusal(text, skip_incomplete=True).rows == (42,)


def test_ordinary_rows_are_not_taken_for_means():
    for seed in range(40):
        rng = np.random.default_rng(seed)
        ratings, sparse = rng.integers(1, 6, (30, 8)), rng.poisson(0.05, (30, 60)) * 40
        for frame in (
            measures(seed),
            pd.DataFrame(ratings).add_prefix("q"),
            pd.DataFrame(sparse).add_prefix("n"),
        ):
            assert len(read(frame.to_csv(index=False), frame.columns[-1]).y) == len(frame)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850"])
@pytest.mark.parametrize("text", ["v;y\n1\xa0200;a\n2\xa0300;b", "durée;y\n1;a\n2;b"])
def test_an_old_encoding_is_refused_with_its_cause(text, encoding):
    with pytest.raises(m11.TableError, match=r"Macintosh.*CSV UTF-8"):
        m11.list_columns(text.encode(encoding))


@pytest.mark.parametrize("row", ["5,1;3;oui", "M7;2;nord;oui", "rouge;lisse;oui", "?;2;1"])
def test_a_file_with_no_header_is_refused(row):
    with pytest.raises(m11.TableError, match=r"ligne 1 .*pas d’en-tête"):
        m11.list_columns("\n".join([row, *[row.replace("?", "4")] * 3]).encode())


@pytest.mark.parametrize("header", ["pays;2023;2024;y", "0;1;2;3"])
def test_numbers_may_be_names(header):
    assert m11.list_columns((header + "\nnord;2,5;3;1" * 4).encode()) == tuple(header.split(";"))


def test_the_reading_is_shown():
    text = "Titre\nv;taux;lieu;fait;pays;note;rien;y\n2,5;10 %;a;oui;fr;x;;0\n;1 %;a;oui;fr;x;;0\n"
    text += "999;50 %;b;non;fr;x;;1\n3;20 %;c;non;fr;x;;1\n4;1 %;a;oui;fr;x;;0"
    shown = repr(read(text, ignore=["note"], skip_incomplete=True, skip_rows=[7]))
    assert [" ".join(line.split()) for line in shown.splitlines() if line] == [
        "3 lignes, 6 features",
        "Colonne Lecture",
        "v nombres de 2,5 à 999",
        "taux pourcentages, lus de 0,1 à 0,5",
        "lieu 3 catégories : a, b, c",
        "fait 1 pour « oui », 0 pour « non »",
        "pays écartée : toujours « fr »",
        "note écartée à ta demande",
        "rien écartée : vide",
        "y cible : nombres de 0 à 1",
        "1 ligne écartée (au-dessus de l’en-tête) : 1",
        "1 ligne écartée (à ta demande) : 7",
        "1 ligne écartée (valeur manquante) : 4",
    ]


def passengers(count=120):
    """Invented rows with the faults of the usual Titanic file."""
    rng, rank = np.random.default_rng(0), np.arange(count)
    return csv(
        PassengerId=rank + 1,
        y=rng.integers(0, 2, count),
        Name=[f"Nom{k}, Mr. X" for k in rank],
        Sex=rng.choice(["male", "female"], count),
        Age=np.where(rank % 5 == 2, np.nan, rng.integers(1, 70, count)),
        Ticket=[f"PC {k}" if k % 4 == 0 else 1000 + k // 2 for k in rank],
        Cabin=[f"C{k}" if k % 4 == 1 else "" for k in rank],
        Embarked=["" if k == 60 else "SCQ"[k % 3] for k in rank],
    )


def test_one_error_lists_every_column_and_the_call_that_reads_the_file(tmp_path):
    file = tmp_path / "à bord.csv"
    file.write_text(passengers())
    with pytest.raises(m11.TableError) as caught:
        m11.read_table(file, "y")
    error = pickle.loads(pickle.dumps(caught.value))
    assert [doubt.column for doubt in error.doubts] == [
        "PassengerId",
        "Name",
        "Age",
        "Ticket",
        "Cabin",
        "Embarked",
    ]
    assert error.options["ignore"] == ["PassengerId", "Name", "Ticket", "Cabin"]
    table = eval(str(error).splitlines()[-1])
    assert len(table.y) == 120 - 24 - 1
    assert "garde 95 lignes sur 120" in str(error)


def test_a_fault_hidden_behind_another_is_in_the_same_error():
    text = csv(v=["1", "", "3", "deux", "5", "6"], nom=["", *["4 mai 2024"] * 4, "5 mai 2024"], y=[0, 1] * 3)
    error = refusal(text)
    assert read(text, **error.options).X.ravel().tolist() == [1, 3, 5, 6]


def test_skipping_most_rows_stops_at_the_column_responsible():
    """As in the raw penguins file: two rows lack their measures, and most lack a comment."""
    rank = np.arange(100)
    text = csv(bec=np.where(rank < 2, np.nan, rank % 7), avis=np.where(rank % 10, "NA", "nid"), y=rank % 2)
    assert "garde 98 lignes sur 100" in str(refusal(text))
    error = refusal(text, skip_incomplete=True)
    assert (error.column, len(error.rows), error.options["ignore"]) == ("avis", 90, ["avis"])
    assert "9 sur 100" in str(error)


def test_ticks_and_blanks_can_be_two_answers():
    text = csv(v=["", "X", "x"], y=["x", "", ""])
    table = read(text, **refusal(text).options)
    assert (table.X.tolist(), table.y.tolist()) == ([[0], [1], [1]], ["x", "(vide)", "(vide)"])
    assert m11.read_table(b"v;autre\n;3", like=table).X.tolist() == [[0]]


@pytest.mark.parametrize(
    "cells",
    [["-1,2345", "0,5678", "12,5"], ["très élevé", "modéré – bas", "faible €"], ["0", "1"], ["a", "b"]],
    ids=["numbers", "text", "digits", "letters"],
)
def test_reading_takes_less_than_fifteen_times_the_file(cells):
    rows = np.random.default_rng(0).choice(cells, (300_000 // (4 * len(cells[0]) + 4), 4))
    content = "\n".join(["a;b;c;y", *map(";".join, rows)]).encode()
    m11.list_columns(content[:100])  # Leaves the imports out of the measure.
    tracemalloc.start()
    table = m11.read_table(content, "y")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(table.y) == len(rows)
    assert peak + len(content) < 15 * len(content)


@pytest.mark.parametrize("column", ["v", "y"])
@pytest.mark.parametrize(
    ("usual", "odd"),
    [("oui", "ｏｕｉ"), ("élevé", "eleve"), ("l’an", "l'an"), ("cœur", "coeur"), ("a-b", "a b")],
)
def test_a_word_typed_another_way_is_no_new_category(column, usual, odd):
    text = csv(**{"u": [1.5, 2.5] * 3, "y": [0, 1] * 3, column: [usual, "non", odd, "non", usual, "non"]})
    error = refusal(text)
    assert (error.column, error.rows) == (column, (4,))
    assert len(read(text, categories=[column]).X) == 6


def test_signs_still_tell_categories_apart():
    assert len(read(csv(note=["A", "A-", "A+"], y=[0, 1, 0])).names) == 3


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        (["12 €", "13 €", "$15"], {}),
        (["1,250", "2,375", "1,250,000"], {"decimal": ","}),
        (["oui", "non", "n.d."], {}),
    ],
)
def test_a_cell_of_another_kind_is_named(cells, options):
    error = refusal(csv(v=cells, y=[0, 1, 0]), **options)
    assert (error.column, error.rows) == ("v", (4,))
