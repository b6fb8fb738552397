import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from m11 import datasets


def test_the_split_is_that_of_scikit_learn():
    """The counts cover every remainder of the 70 % quota, ties included."""
    for count in range(1040, 1180):
        hot = np.random.default_rng(count).permutation(np.arange(5000) < count).astype(np.int64)
        expected = train_test_split(np.arange(5000), test_size=0.3, random_state=0, stratify=hot)
        for rows, wanted in zip(datasets._split(hot), expected, strict=True):
            np.testing.assert_array_equal(rows, wanted)


def test_the_course_data_are_standardised_with_the_training_rows():
    regions = datasets.memory_regions()
    assert np.log(regions.y_train.mean() / (1 - regions.y_train.mean())) == pytest.approx(-1.2640, abs=5e-5)
    np.testing.assert_allclose(regions.Z_train.std(axis=0), 1)
    restored = regions.Z_test * regions.X_train.std(axis=0) + regions.X_train.mean(axis=0)
    np.testing.assert_allclose(restored, regions.X_test, atol=1e-12)


def test_a_seed_gives_the_same_data_and_shares_nothing():
    first = datasets.memory_regions(1)
    kept = first.X_train.copy()
    first.X_train[:] = 0
    np.testing.assert_array_equal(datasets.memory_regions(1).X_train, kept)
    assert not np.array_equal(datasets.memory_regions(2).X_train, kept)


def test_the_variants_describe_the_same_regions():
    base, raw, nine = datasets.memory_regions(), datasets.raw_regions(), datasets.nine_features()
    np.testing.assert_array_equal(base.X_train[:, 0], np.log1p(raw.X_train[:, 0]))
    np.testing.assert_array_equal(nine.X_test[:, nine.names.index("pic_imminent")], base.X_test[:, 3])
    np.testing.assert_array_equal(nine.y_train, base.y_train)


def test_noisy_copies_do_not_depend_on_each_other():
    seeds = [None, 3, None]
    for seed, regions in zip(seeds, datasets.noisy_copies(seeds), strict=True):
        np.testing.assert_array_equal(regions.X_train, datasets.with_noisy_copy(seed).X_train)
        assert np.std(regions.X_train[:, -1] - regions.X_train[:, 0]) == pytest.approx(0.05, rel=0.05)


def test_the_orthogonal_design_is_orthogonal():
    X, _, _ = datasets.orthogonal_design()
    np.testing.assert_allclose(X.T @ X / len(X), np.eye(5), atol=1e-12)


@pytest.mark.parametrize("name", [name for name in datasets.__all__ if name != "Regions"])
def test_a_changed_random_stream_is_named(monkeypatch, name):
    monkeypatch.setattr(np.random, "default_rng", lambda seed: np.random.Generator(np.random.Philox(seed)))
    monkeypatch.setattr(datasets, "_stream_fingerprint", datasets._stream_fingerprint.__wrapped__)
    with pytest.raises(RuntimeError, match="flux aléatoire de numpy a changé"):
        getattr(datasets, name)()
