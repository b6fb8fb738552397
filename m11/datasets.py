"""Les données synthétiques du cours, toutes tirées à partir d’une graine.

Les nombres des leçons dépendent de l’ordre des tirages : ne le change pas.

Examples:
    >>> from m11 import datasets
    >>> regions = datasets.memory_regions()
    >>> regions.X_train.shape, regions.names[3:5]
    ((3500, 10), ('pic_imminent', 'bruit_1'))
    >>> datasets.raw_regions().names
    ('acces', 'depuis_dernier', 'periodique', 'avant_pic')
    >>> datasets.nine_features().names[4:]
    ('log_acces', 'log_depuis', 'pic_imminent', 'cadence', 'inactif')
    >>> datasets.with_noisy_copy().names[-1]
    'copie'
    >>> datasets.tilted_cloud().shape
    (500, 2)
    >>> X, y, vrais_poids = datasets.orthogonal_design()
    >>> X.shape, vrais_poids.tolist()
    ((200, 5), [3.0, -2.0, 1.0, 0.5, 0.0])
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from m11.arrays import Array

__all__ = [
    "Regions",
    "memory_regions",
    "nine_features",
    "orthogonal_design",
    "raw_regions",
    "tilted_cloud",
    "with_noisy_copy",
]

# La règle de la simulation : une région est chaude quand la somme de ces effets, bruitée, dépasse le seuil.
EFFECTS = {"log_acces": 0.9, "depuis_dernier": -0.05, "pic_imminent": 3.0}
THRESHOLD = 1.5

_RAW_NAMES = ("acces", "depuis_dernier", "periodique", "avant_pic")
_STREAM_FINGERPRINT = 31169637.50191663


@dataclass(frozen=True, eq=False)
class Regions:
    """Des régions mémoire, séparées en entraînement (70 %) et test (30 %).

    Attributes:
        X_train: Les features d’entraînement, dans leurs unités d’origine.
        X_test: Les features de test, dans les mêmes unités.
        y_train: 1 si la région sera chaude dans la prochaine fenêtre, 0 sinon.
        y_test: Les mêmes étiquettes, pour le test.
        names: Le nom de chaque colonne.
    """

    X_train: Array
    X_test: Array
    y_train: NDArray[np.int64]
    y_test: NDArray[np.int64]
    names: tuple[str, ...]

    @cached_property
    def Z_train(self) -> Array:
        """Les features d’entraînement, centrées et réduites."""
        return self._standardized(self.X_train)

    @cached_property
    def Z_test(self) -> Array:
        """Les features de test, standardisées avec les statistiques de l’entraînement."""
        return self._standardized(self.X_test)

    def _standardized(self, rows: Array) -> Array:
        return (rows - self.X_train.mean(axis=0)) / self.X_train.std(axis=0)


def tilted_cloud() -> Array:
    """Renvoie 500 points du plan, étirés dans une direction oblique : le nuage de la PCA."""
    cos, sin = np.cos(0.6), np.sin(0.6)
    stretched = _generator(0).normal(scale=(3.0, 0.5), size=(500, 2))
    return stretched @ np.array([[cos, sin], [-sin, cos]]) + (5.0, 2.0)


def orthogonal_design() -> tuple[Array, Array, Array]:
    """Renvoie `X`, `y` et les vrais poids d’une régression où XᵀX / n est l’identité."""
    rng, rows = _generator(0), 200
    weights = np.array([3.0, -2.0, 1.0, 0.5, 0.0])
    X = np.sqrt(rows) * np.linalg.qr(rng.standard_normal((rows, weights.size))).Q
    return X, X @ weights + rng.standard_normal(rows), weights


def raw_regions() -> Regions:
    """Renvoie les 5 000 régions du fil rouge avec leurs quatre colonnes brutes."""
    return _draw_regions(_generator(0))


def memory_regions(seed: int = 0) -> Regions:
    """Renvoie le fil rouge : quatre features métier, puis six colonnes de bruit pur.

    Args:
        seed: La graine des données. Celle du découpage en entraînement et test reste 0.
    """
    return _draw_features(_generator(seed))


def with_noisy_copy(seed: int | None = None) -> Regions:
    """Renvoie le fil rouge, plus une copie de `log_acces` bruitée (écart-type 0,05).

    Args:
        seed: La graine du bruit de la copie. Sans elle, le tirage du fil rouge continue.
    """
    return next(noisy_copies([seed]))


def noisy_copies(seeds: Iterable[int | None]) -> Iterator[Regions]:
    """Énumère `with_noisy_copy(seed)` pour plusieurs graines, en ne tirant le fil rouge qu’une fois."""
    rng = _generator(0)
    base = _draw_features(rng)
    for seed in seeds:
        noise = deepcopy(rng) if seed is None else _generator(seed)
        train, test = (np.c_[X, noise.normal(X[:, 0], 0.05)] for X in (base.X_train, base.X_test))
        yield replace(base, X_train=train, X_test=test, names=(*base.names, "copie"))


def nine_features() -> Regions:
    """Renvoie neuf features de remplacement, dérivées des colonnes brutes (exercice 6)."""
    raw = raw_regions()
    train, test = (
        np.c_[X, np.log1p(X[:, :2]), _peak_ahead(X), X[:, 0] / (1 + X[:, 1]), X[:, 0] == 0].astype(np.float64)
        for X in (raw.X_train, raw.X_test)
    )
    names = (*raw.names, "log_acces", "log_depuis", "pic_imminent", "cadence", "inactif")
    return replace(raw, X_train=train, X_test=test, names=names)


def _peak_ahead(raw: Array) -> Array:
    return np.where(raw[:, 3] < 3, raw[:, 2], 0.0)


def _draw_regions(rng: np.random.Generator, count: int = 5000) -> Regions:
    raw = np.empty((count, len(_RAW_NAMES)))
    raw[:, 0] = rng.poisson(rng.gamma(shape=0.6, scale=4, size=count))
    raw[:, 1] = rng.exponential(scale=30 / (raw[:, 0] + 1)).round(1)
    raw[:, 2] = rng.binomial(n=1, p=0.25, size=count)
    raw[:, 3] = rng.integers(12, size=count)
    causes = {"log_acces": np.log1p(raw[:, 0]), "depuis_dernier": raw[:, 1], "pic_imminent": _peak_ahead(raw)}
    heat = sum(effect * causes[name] for name, effect in EFFECTS.items()) - THRESHOLD
    hot = np.where(rng.normal(heat, 0.8) > 0, 1, 0)
    train, test = _split(hot)
    return Regions(raw.take(train, axis=0), raw.take(test, axis=0), hot[train], hot[test], _RAW_NAMES)


def _split(hot: NDArray[np.int64]) -> tuple[np.ndarray, np.ndarray]:
    """Tire les mêmes lignes que `train_test_split(test_size=0.3, random_state=0, stratify=hot)`.

    Les données ne dépendent ainsi pas de la version de scikit-learn, et cent graines se tirent vite.
    """
    rng, size = np.random.RandomState(0), round(0.7 * len(hot))
    exact = np.bincount(hot) / len(hot) * size
    quotas, parts = exact.astype(int), exact % 1
    if quotas.sum() < size:
        luckier = rng.permutation(2)[0] if parts[0] == parts[1] else parts.argmax()
        quotas[luckier] += 1
    cold, warm = (rng.permutation(np.flatnonzero(hot == label)) for label in (0, 1))
    train = rng.permutation(np.concatenate([cold[: quotas[0]], warm[: quotas[1]]]))
    return train, rng.permutation(np.concatenate([cold[quotas[0] :], warm[quotas[1] :]]))


def _draw_features(rng: np.random.Generator) -> Regions:
    raw = _draw_regions(rng)
    noise = tuple(f"bruit_{k}" for k in range(1, 7))
    train, test = (
        np.c_[np.log1p(X[:, 0]), X[:, 1:3], _peak_ahead(X), rng.standard_normal((len(X), len(noise)))]
        for X in (raw.X_train, raw.X_test)
    )
    names = ("log_acces", "depuis_dernier", "periodique", "pic_imminent", *noise)
    return replace(raw, X_train=train, X_test=test, names=names)


def _generator(seed: int) -> np.random.Generator:
    if not np.isclose(_stream_fingerprint(), _STREAM_FINGERPRINT, rtol=1e-10, atol=0):
        raise RuntimeError(
            f"le flux aléatoire de numpy a changé : numpy {np.__version__} ne tire plus les données "
            "du cours. Installe la version indiquée dans constraints.txt."
        )
    return np.random.default_rng(seed)


@cache
def _stream_fingerprint() -> float:
    """Résume en un nombre chaque loi utilisée : numpy ne garantit pas ses tirages entre versions."""
    rng, count = np.random.default_rng(0), 500
    draws = [
        rng.standard_normal(count),
        rng.poisson(rng.gamma(0.6, 4, count)),
        rng.exponential(size=count),
        rng.binomial(1, 0.25, count),
        rng.integers(12, size=count),
        rng.permutation(count),
    ]
    return float(np.sum(np.array(draws) * np.arange(count)))
