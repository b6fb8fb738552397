"""La pénalité monte, et les cinq poids descendent."""

from m11.arrays import Array
from m11.core.thresholding import shrink, soft_threshold
from m11.explorers.spec import Explorer, Slider, steps
from m11.figures.thresholding import WEIGHT_NAMES


def rising_penalty(z: Array, penalty: float) -> Explorer:
    """Calcule les poids sous L₁ et sous L₂ pour chaque λ."""
    penalties = steps(0, 3.2, 0.05)
    column = penalties[:, None]
    return Explorer(
        "thresholding",
        260,
        (Slider("penalty", "Pénalité λ", penalties, penalty),),
        {f"w{rank}": f"{name} sous L₁ ; L₂" for rank, name in enumerate(WEIGHT_NAMES)},
        {"names": WEIGHT_NAMES, "z": z, "l1": soft_threshold(z, column), "l2": shrink(z, column)},
    )
