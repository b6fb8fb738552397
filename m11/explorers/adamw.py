"""Les dessins de la leçon sur AdamW : un poids calme et un poids agité, puis la boîte."""

from collections.abc import Callable

import numpy as np

from m11.arrays import Array
from m11.core.adam import Adam
from m11.explorers.spec import Explorer, Slider

Rule = Callable[[Array, Array, Adam, float, float], Array]

_JOLTS = np.array([0, 0.5, 1, 2, 3, 5, 10])


def shaken_weights(rules: dict[str, Rule], eta: float, lam: float, steps: int, jolt: float) -> Explorer:
    """Suit un poids secoué au hasard, sous chaque règle : trois tirages, et la moyenne de quarante."""
    signs = np.random.default_rng(0).choice([-1, 1], size=(steps, 1, 20))
    # Chaque tirage a son opposé : il en faut ainsi très peu pour que la moyenne soit lisse.
    gradients = _JOLTS[:, None] * np.concatenate([signs, -signs], axis=-1)
    shown = np.arange(0, steps + 1, 5)
    runs = {}
    for title, rule in rules.items():
        adam, history = Adam(), [np.ones(gradients.shape[1:])]
        for gradient in gradients:
            history.append(rule(history[-1], gradient, adam, eta, lam))
        weights = np.array(history)[shown].transpose(1, 2, 0)  # la secousse, le tirage, le pas
        runs[title] = {"draws": weights[:, :3].round(3), "means": weights.mean(axis=1).round(4)}
    slider = Slider("jolt", "Secousse", _JOLTS, start=jolt)
    return Explorer("decay", controls=(slider,), data={"steps": shown, "runs": runs})


def box(free: Array, adamw: Array, ridge: Array, lam: float) -> Explorer:
    """Montre les deux premiers poids ; `adamw` a une ligne par pas."""
    shown = [*range(16), *range(16, 60, 8), -1]  # Passé ces premiers pas, plus rien ne bouge à l’œil.
    return Explorer("box", data={"free": free[:2], "trail": adamw[shown, :2], "ridge": ridge[:2], "lam": lam})
