"""Un curseur parcourt le chemin de régularisation du fil rouge."""

from collections.abc import Sequence
from typing import Any

from m11.arrays import Array
from m11.explorers.spec import Explorer, Slider


def along_the_path(
    Cs: Array, names: Sequence[str], paths: dict[str, tuple[Array, Any, Any]], start: float
) -> Explorer:
    """Réunit, pour chaque pénalité, les poids, les log-loss de test et les F1 de test le long de `Cs`."""
    states = [dict(zip(("coefs", "losses", "f1"), path, strict=True)) for path in paths.values()]
    return Explorer(
        "path",
        290,
        (Slider("C", "Paramètre C", Cs, start),),
        {"loss": "Log-loss de test", "f1": "F1 de test", **{name: name for name in names}},
        {"names": names, "states": states},
        ("Pénalité", tuple(paths)),
    )
