"""Les figures de la leçon sur le seuillage doux."""

from m11.arrays import Array
from m11.core.thresholding import shrink, soft_threshold
from m11.explorers.spec import Choice, Explorer, Slider, steps


def kink(z: float, penalty: float) -> Explorer:
    """Le minimum de ½(w − z)² + pénalité, quand z se déplace."""
    targets = steps(-1.5, 1.5, 0.1)
    return Explorer(
        "kink",
        controls=(Slider("z", "Minimum libre z", targets, start=z), Choice("norm", "Pénalité", ("L₁", "L₂"))),
        data={
            "penalty": penalty,
            "targets": targets,
            "weights": {"L₁": soft_threshold(targets, penalty), "L₂": shrink(targets, penalty)},
        },
    )


def subgradients(slope: float) -> Explorer:
    """Une droite pivote sur la pointe de la valeur absolue."""
    slider = Slider("s", "Pente s", steps(-1.6, 1.6, 0.1), start=slope)
    return Explorer("subgradients", controls=(slider,))


def rising_penalty(z: Array, penalty: float) -> Explorer:
    """Les poids sous L₁ et sous L₂ pour chaque λ, quand les features sont orthogonales."""
    penalties = steps(0, 3.2, 0.05)
    column = penalties[:, None]
    return Explorer(
        "thresholding",
        controls=(Slider("lam", "Pénalité λ", penalties, start=penalty),),
        data={"z": z, "l1": soft_threshold(z, column), "l2": shrink(z, column)},
    )
