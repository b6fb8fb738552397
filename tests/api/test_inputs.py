"""What a student may pass: it works, or the message says what to fix."""

import io
from datetime import date, timedelta
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import m11
from m11.api.checking.matrix import read_matrix

X = np.array([[1, 0], [2, 1], [3, 0], [4, 1], [5, 1], [6, 0]])
Y = np.array([0, 0, 1, 0, 1, 1])
FRAME = pd.DataFrame(X, columns=["âge", "fumeur"])
CS = [1.0, 10.0]


def coefs(X=X, y=Y, Cs=CS):
    found = m11.logistic_path(X, y, Cs).coefs
    assert found.any()
    return found


@pytest.mark.parametrize(
    "table",
    [
        X.tolist(),
        tuple(map(tuple, X)),
        np.asfortranarray(X),
        np.ma.masked_array(X),
        *(X.astype(kind) for kind in (np.uint8, np.int32, np.float16, np.float32, np.longdouble, object)),
        [[Decimal(int(value)) for value in row] for row in X],
        FRAME,
        pl.DataFrame(X),
        *(FRAME.astype({"fumeur": kind}) for kind in (bool, "boolean", "Int64", "category", object)),
    ],
)
def test_any_numeric_table_gives_the_same_path(table):
    np.testing.assert_array_equal(coefs(table), coefs())


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (Y.tolist(), (0, 1)),
        (2.0 * Y - 1, (-1, 1)),
        (Y == 1, (False, True)),
        (Y[:, None], (0, 1)),
        (pd.DataFrame({"y": Y}), (0, 1)),
        (pd.Series(Y, dtype="Int64"), (0, 1)),
        (np.where(Y, "oui", "non"), ("non", "oui")),
        (np.where(Y, "oui", "non").tolist(), ("non", "oui")),
        (pd.Series(np.where(Y, "oui", "non"), dtype="category"), ("non", "oui")),
    ],
)
def test_the_greater_label_is_the_positive_class(labels, classes):
    path = m11.logistic_path(X, labels, CS)
    assert path.classes == classes
    np.testing.assert_array_equal(path.coefs, coefs())


def test_columns_keep_their_names():
    assert m11.logistic_path(FRAME, Y).feature_names == ("âge", "fumeur")
    assert m11.logistic_path(FRAME["âge"], Y).feature_names == ("âge",)
    assert m11.logistic_path(pd.DataFrame(X), Y).feature_names == ("0", "1")
    assert m11.logistic_path(X, Y).feature_names == ("x0", "x1")


def test_Cs_come_back_in_the_order_given():
    assert m11.logistic_path(X, Y, [10, 1, 10]).Cs.tolist() == [10, 1, 10]
    np.testing.assert_array_equal(coefs(Cs=[10, 1, 10]), coefs()[[1, 0, 1]])
    assert coefs(Cs=10).shape == (1, 2)


def spoiled(value):
    return FRAME.assign(fumeur=[0, 1, 0, value, 1, 0])


def french_csv(cell):
    return pd.read_csv(io.StringIO(f"a;prix\n1;1,5\n2;{cell}\n"), sep=";")


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (spoiled(np.nan), r"fumeur.*manquante \(NaN\).*ligne 3"),
        (spoiled(pd.NA), "fumeur.*manquante.*ligne 3"),
        (spoiled(pd.NA).astype("Int64"), "fumeur.*manquante.*ligne 3"),
        (spoiled(-np.inf), "fumeur.*infinie.*ligne 3"),
        (spoiled(1e200), "fumeur.*démesurée.*ligne 3"),
        (spoiled("oui"), "fumeur.*du texte.*oui.*ligne 3.*get_dummies"),
        (FRAME.assign(ville=pd.Categorical(list("ababab"))), "ville.*du texte"),
        (FRAME.assign(jour=pd.date_range("2020-01-01", periods=6)), "jour.*pas un nombre réel.*date"),
        (FRAME.assign(délai=pd.to_timedelta(range(6), "D")), "délai.*pas un nombre réel"),
        (X.astype("timedelta64[ns]"), "x0.*pas un nombre réel"),
        (pl.DataFrame({"a": range(6), "jour": [date(2020, 1, 1)] * 6}), "jour.*2020-01-01.*date"),
        (pl.DataFrame({"a": range(6), "délai": [timedelta(1)] * 6}), "délai.*pas un nombre réel"),
        (FRAME.set_axis(["a", "a"], axis=1), "Plusieurs colonnes s’appellent.*a"),
        (X + 1j, "x0.*pas un nombre réel"),
        (french_csv("2,5"), 'prix.*nombre écrit comme du texte.*1,5.*decimal=","'),
        (french_csv("inconnu"), "prix.*du texte.*inconnu.*ligne 1"),
        ([[1, 2], [3, None]], "x1.*manquante.*ligne 1"),
        ([[1, 2], [3, "a"]], "x1.*du texte.*ligne 1"),
        (np.ma.masked_equal(X, 4), "x0.*manquante.*ligne 3"),
        ([[1, 2], [3, 4], [5]], "même longueur.*ligne 2"),
        (X[:, 0], r"deux dimensions.*reshape"),
        (X[None], "deux dimensions"),
        ("donnees.csv", "deux dimensions"),
        ([], "vide"),
        (FRAME[[]], "vide"),
        (FRAME[:0], "vide"),
        (sparse.csr_array(X), "creuse.*toarray"),
        (np.broadcast_to(0.0, (10**9, 50)), "trop grand.*adelie"),
        (np.broadcast_to(0.0, (6, 100_001)), "trop grand.*adelie"),
    ],
)
def test_a_bad_table_is_explained(table, message):
    with pytest.raises(ValueError, match=message):
        m11.logistic_path(table, Y)


@pytest.mark.parametrize("shape", [(1_000_000, 50), (5_000, 1_000), (1_000, 100_000)])
def test_classroom_sizes_are_within_the_limit(shape):
    assert read_matrix(np.broadcast_to(0.0, shape)).values.shape == shape


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([1] * 6, "une seule classe"),
        ([0, 1, 2] * 2, "3 classes"),
        (np.linspace(0, 1, 6), "6 classes.*LassoCV"),
        (Y[:5], "6 ligne.*5 étiquette"),
        (np.c_[Y, Y], "une seule colonne"),
        (None, "une seule colonne"),
        ([0, 1, None, 0, 1, 1], "manquante.*ligne 2"),
        (["a", "b", np.nan, "a", "a", "b"], "manquante.*ligne 2"),
        (np.array([0, 0, np.inf, 0, 0, 0]), "infinie.*ligne 2"),
        ([0, 0, np.inf, 0, 0, 0], "infinie.*ligne 2"),
        (pd.Series([True, False, pd.NA, True, True, True], dtype="boolean"), "manquante.*ligne 2"),
        (np.ma.masked_array(Y, Y * 0 + [0, 0, 1, 0, 0, 0]), "manquante.*ligne 2"),
        ([0, "1"] * 3, "mélange du texte et des nombres"),
    ],
)
def test_bad_labels_are_explained(labels, message):
    with pytest.raises(ValueError, match=message):
        m11.logistic_path(X, labels)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"Cs": [1, C]}, "strictement positif") for C in (0, -1, np.nan, np.inf)),
        ({"Cs": [1e-320]}, "doit rester entre"),
        ({"feature_names": ["a"]}, "2 colonne.*1 nom"),
        ({"positive": "oui"}, "positive doit être.*0.*1"),
        ({"Cs": []}, "non vide"),
        ({"Cs": [[1, 2]]}, "liste simple"),
        ({"Cs": "0,1"}, "liste de nombres"),
        *(({"l1_ratio": ratio}, "l1_ratio doit être") for ratio in (-0.1, 1.1, np.nan, None, "l1")),
    ],
)
@pytest.mark.parametrize("call", [m11.logistic_path, m11.cross_validate_path])
def test_bad_options_are_explained(call, options, message):
    with pytest.raises(ValueError, match=message):
        call(np.r_[X, X], np.r_[Y, Y], **options)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (FRAME[["fumeur", "âge"]], "ordre a changé"),
        (FRAME[["âge"]], "il manque.*fumeur"),
        (FRAME.assign(y=Y), "en trop.*y"),
        (X[:, :1], "1 colonne.*2 à l’entraînement"),
        (spoiled(np.nan), "fumeur.*manquante"),
        ([1, 0], r"\[X\] pour une seule ligne"),
    ],
)
def test_prediction_columns_must_be_those_of_training(rows, message):
    with pytest.raises(ValueError, match=message):
        m11.logistic_path(FRAME, Y).predict_proba(rows)


def test_prediction_takes_a_frame_an_array_or_one_row_of_a_frame():
    named, unnamed = m11.logistic_path(FRAME, Y), m11.logistic_path(X, Y)
    expected = named.predict_proba(FRAME)
    np.testing.assert_allclose(named.predict_proba(X), expected)
    np.testing.assert_allclose(unnamed.predict_proba(FRAME), expected)
    np.testing.assert_allclose(named.predict_proba(FRAME.iloc[2]), expected[:, [2]])


@pytest.mark.parametrize("call", [m11.logistic_path, m11.cross_validate_path, m11.LogisticPathCV().fit])
@pytest.mark.parametrize("rows", [6, 4], ids=["all rows", "some rows"])
def test_rows_sorted_apart_from_their_labels_are_refused(call, rows):
    with pytest.raises(ValueError, match=r"même ordre.*y\.loc\[X\.index\]"):
        call(FRAME.sort_values("fumeur").head(rows), pd.Series(Y).head(rows))


def test_labels_with_an_unrelated_index_are_paired_by_rank():
    np.testing.assert_array_equal(coefs(FRAME.set_axis(list("abcdef")), pd.Series(Y)), coefs())


def test_the_predicted_class_can_be_chosen():
    path = m11.logistic_path(X, np.where(Y, "malade", "sain"), CS, positive="Malade")
    assert path.classes == ("sain", "malade")
    np.testing.assert_array_equal(path.coefs, coefs())


def test_a_result_larger_than_the_largest_table_is_refused_before_it_is_computed():
    with pytest.raises(ValueError, match="moins de valeurs de C"):
        m11.logistic_path(np.eye(6, 20_000), Y, np.linspace(1, 2, 10_000))
    with pytest.raises(ValueError, match="par morceaux"):
        m11.logistic_path(X, Y).predict_proba(np.broadcast_to(0.0, (3_000_000, 2)))
