"""LogisticPathCV among scikit-learn's tools."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, KFold, ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import m11

RNG = np.random.default_rng(0)
X = pd.DataFrame(RNG.normal(50, 10, (120, 4)), columns=list("abcd"))
Y = pd.Series(np.where(X.a - X.c + RNG.logistic(0, 5, 120) > 0, "oui", "non"))
GROUPS = np.arange(120) // 10


@pytest.mark.filterwarnings("ignore:No features were selected")  # Some checks fit on pure noise.
def test_it_passes_the_checks_of_scikit_learn():
    results = check_estimator(m11.LogisticPathCV(), on_skip=None)
    assert {"check_classifiers_train", "check_transformer_general"} <= {r["check_name"] for r in results}


@pytest.mark.parametrize("rule", ["1se", "min"])
def test_it_is_cross_validate_path(rule):
    model, result = m11.LogisticPathCV(rule=rule).fit(X, Y), m11.cross_validate_path(X, Y)
    index = getattr(result, f"index_{rule}")
    assert result.index_1se != result.index_min
    assert result.Cs[index] == model.C_
    assert set(model.get_feature_names_out()) == set(result.selected(rule))
    np.testing.assert_allclose(model.predict_proba(X)[:, 1], result.path.predict_proba(X)[index])


def test_groups_reach_the_splitter():
    model = m11.LogisticPathCV([0.01], l1_ratio=0, standardize=False, cv=GroupKFold(4)).fit(X, Y, GROUPS)
    peer = LogisticRegression(C=0.01, solver="newton-cholesky", tol=1e-12)
    losses = -cross_val_score(peer, X, Y, groups=GROUPS, cv=GroupKFold(4), scoring="neg_log_loss")
    assert model.result_.mean_losses[0] == pytest.approx(losses.mean(), abs=1e-6)


def test_it_selects_for_the_next_step_of_a_pipeline():
    refit = make_pipeline(m11.LogisticPathCV(), LogisticRegression(C=1e6, solver="newton-cholesky")).fit(X, Y)
    kept = X[list(m11.cross_validate_path(X, Y).selected())]
    assert kept.shape[1] < X.shape[1]
    by_hand = LogisticRegression(C=1e6, solver="newton-cholesky").fit(kept, Y)
    np.testing.assert_allclose(refit.predict_proba(X), by_hand.predict_proba(kept), atol=1e-6)


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({"rule": "best"}, (X, Y), "rule doit valoir"),
        ({}, (X, Y, GROUPS), "ignore groups"),
        ({"cv": GroupKFold()}, (X, Y, pd.Series(GROUPS)[::-1]), "index, X et groups"),
        ({"cv": ShuffleSplit(1)}, (X, Y), "deux plis au moins"),
        ({"cv": KFold(2)}, (X, np.arange(120) < 10), "sur les deux classes"),
        ({}, (X, X.a), "LassoCV"),
        ({"Cs": 10}, (X, Y), "pas leur nombre"),
        ({}, (X, np.ma.masked_array(Y == "oui", GROUPS == 0)), "masquées"),
    ],
)
def test_misuse_is_explained(options, arguments, message):
    with pytest.raises(ValueError, match=message):
        m11.LogisticPathCV(**options).fit(*arguments)


DAYS = np.arange(120).astype("datetime64[D]")


@pytest.mark.parametrize(
    "table", [DAYS[:, None], pd.DataFrame(DAYS), pl.DataFrame(DAYS), np.ma.masked_equal(GROUPS[:, None], 0)]
)
def test_dates_and_masked_values_are_neither_fitted_nor_predicted(table):
    model = m11.LogisticPathCV().fit(X[["a"]].to_numpy(), Y)
    for call in (model.predict, lambda rows: model.fit(rows, Y)):
        with pytest.raises(ValueError, match=r"La colonne.*(date|manquante)"):
            call(table)
