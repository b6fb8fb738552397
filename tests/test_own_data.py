"""What the site tells a student to do with tools that the build does not run."""

import re
import shutil
import subprocess

import matplotlib.pyplot as plt
import numpy as np
import pytest

import m11

SAVED_AS = {
    "clean": lambda text: text,
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "trailing separator": lambda text: text.replace("\n", ";\n"),
    "space after separator": lambda text: text.replace(";", "; "),
    "empty rows": lambda text: text + ";;;\n\n;;;\n",
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_french_csv_recipe(root, tmp_path, monkeypatch, save):
    page = (root / "docs/pratique/donnees-reelles.md").read_text(encoding="utf-8")
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 3)).round(2)
    y = np.where(X[:, 1] + rng.normal(size=80) > 0, "oui", "non")
    rows = [";".join(map(str, [*row, label])).replace(".", ",") for row, label in zip(X, y, strict=True)]
    (tmp_path / "mesures.csv").write_bytes(
        save("\n".join(["âge;durée;température;panne", *rows, ""])).encode()
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", plt.close)
    names = {}
    exec(re.search(r'(?s)```python exec="0"\n(.*?)```', page)[1], names)
    assert names["cv"].path.feature_names == ("âge", "durée", "température")
    np.testing.assert_allclose(names["cv"].path.coefs, m11.logistic_path(X, y).coefs, atol=1e-7)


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
