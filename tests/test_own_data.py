"""What the site says about a student's own data, where the build cannot check it."""

import re
import shutil
import subprocess

import matplotlib.pyplot as plt
import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import GroupKFold, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import m11


def machines(count=320):
    """Simulate the lines of docs/pratique/pannes.csv."""
    rng = np.random.default_rng(2)
    age = rng.integers(1, 16, count)
    hours = (age * rng.uniform(900, 2100, count)).astype(int)
    heat, shake, load = rng.normal(68, 7, count), rng.lognormal(1, 0.35, count), rng.integers(40, 100, count)
    shop, serviced = rng.choice(["est", "nord", "sud"], count), rng.random(count) < 0.6
    broken = rng.logistic(hours / 8000 + (heat - 68) / 6 + 0.35 * shake - 1.2 * serviced - 2.8) > 0
    yield "âge;heures;température;vibration;charge;atelier;révisée;panne"
    answers = np.where([serviced, broken], "oui", "non")
    for row in zip(age, hours, heat, shake, load, shop, *answers, strict=True):
        yield "{};{:_};{:.1f};{:.2f};{} %;{};{};{}".format(*row).replace("_", " ").replace(".", ",")


def test_the_sample_file_is_the_simulation_that_the_page_describes(root):
    assert (root / "docs/pratique/pannes.csv").read_text(encoding="utf-8-sig").splitlines() == list(
        machines()
    )


def test_the_line_that_draws_the_diabetes_path_runs_after_the_first_block(root):
    page, names = (root / "docs/pratique/donnees-reelles.md").read_text(encoding="utf-8"), {}
    plt.switch_backend("agg")
    exec(re.search(r'(?s)source="above"\n(.*?)```', page)[1], names)
    exec(re.search(r"`([^`]*plot_path\(.*)`", page)[1], names)
    assert "bmi" in [text.get_text() for text in plt.gca().texts]
    plt.close()


def test_other_folds_give_the_tumours_another_list():
    X, y = load_breast_cancer(return_X_y=True)
    first, other = (m11.cross_validate_path(X, y == 0, np.geomspace(0.004, 4, 19), seed=s) for s in (0, 2))
    assert set(first.selected()) != set(other.selected())


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R and glmnet (Debian: r-cran-glmnet)")
def test_glmnet_conversion(tmp_path):
    data, penalty, ratio = m11.datasets.memory_regions(), 0.02, 0.5
    np.savetxt(tmp_path / "data.txt", np.c_[data.y_train, data.X_train])
    script = f"""
    if (!requireNamespace("glmnet", quietly = TRUE)) quit(status = 3)
    d <- as.matrix(read.table("data.txt"))
    fit <- glmnet::glmnet(d[, -1], d[, 1], family = "binomial",
                          lambda = {penalty}, alpha = {ratio}, thresh = 1e-16)
    cat(format(as.vector(coef(fit)), digits = 12))
    """
    (tmp_path / "fit.R").write_text(script)
    done = subprocess.run(["Rscript", "fit.R"], cwd=tmp_path, capture_output=True, text=True)
    if done.returncode == 3:
        pytest.skip("needs glmnet (Debian: r-cran-glmnet)")
    path = m11.logistic_path(data.X_train, data.y_train, [1 / (len(data.y_train) * penalty)], l1_ratio=ratio)
    coefs, intercepts = path.original_units()
    assert coefs.any()
    np.testing.assert_allclose(np.array(done.stdout.split(), float), [*intercepts, *coefs[0]], atol=1e-6)


def test_what_the_page_concludes_about_the_machines_holds_on_other_splits(root):
    table = m11.read_table(root / "docs/pratique/pannes.csv", "panne")
    new = m11.read_table(root / "docs/pratique/machines.csv", like=table)
    refit_wins = set()
    for seed in range(6):
        X, X_test, y, y_test = train_test_split(table.X, table.y, stratify=table.y, random_state=seed)
        model = m11.LogisticPathCV(rule="min").fit(X, y, feature_names=table.names)
        short = model.result_.selected("1se")
        assert min(short["heures"], short["température"]) > 0 > short["révisée = oui"]
        assert new.rows[model.decision_function(new.X).argmax()] == 4
        refit = make_pipeline(m11.LogisticPathCV(), StandardScaler(), LogisticRegression(C=1e6)).fit(X, y)
        before, after = (log_loss(y_test, one.predict_proba(X_test)) for one in (model, refit))
        refit_wins.add(after < before)
    assert refit_wins == {True, False}


def test_the_loop_on_groups_never_puts_a_group_on_both_sides(root, monkeypatch):
    page = (root / "docs/pratique/donnees-reelles.md").read_text(encoding="utf-8")
    monkeypatch.chdir(root / "docs/pratique")
    X, y, _ = m11.read_table("pannes.csv", "panne")
    split, shared = GroupKFold.split, []

    def watched(self, rows, *others):
        for learn, held in split(self, rows, *others):
            shared.append(set(rows[learn, 0]) & set(rows[held, 0]))  # The age is the group.
            yield learn, held

    monkeypatch.setattr(GroupKFold, "split", watched)
    code = re.search(r"(?s)from sklearn.model_selection import GroupKFold.*?(?=```)", page)[0]
    exec(code + re.search(r"`(grouped.fit.*)`", page)[1], {"m11": m11, "X": X, "y": y, "log_loss": log_loss})
    assert shared == [set()] * (4 + 4 * 4 + 4)
