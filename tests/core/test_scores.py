import numpy as np
from sklearn.metrics import f1_score, log_loss

from m11.core.scores import f1_scores, log_losses


def test_scores_match_scikit_learn_row_by_row():
    rng = np.random.default_rng(0)
    y, probabilities = rng.integers(2, size=50), rng.uniform(size=(4, 50)) * [[1], [1], [0.8], [0.4]]
    np.testing.assert_allclose(log_losses(y, probabilities), [log_loss(y, p) for p in probabilities])
    np.testing.assert_allclose(f1_scores(y, probabilities), [f1_score(y, p > 0.5) for p in probabilities])
