"""Les explorateurs de la leçon de géométrie, et celui de l’accueil."""

import numpy as np

from m11.arrays import Array
from m11.core.geometry import corner_cone
from m11.explorers.spec import Choice, Explorer, Slider, steps


def opening_picture(A: Array, free: Array, t: float) -> Explorer:
    """Le losange et le disque sous la même perte, dont le minimum libre se déplace."""
    controls = (
        Slider("y", "Monte la croix", steps(-1.5, 1.5, 0.05), free[1]),
        Slider("x", "Décale-la", steps(-0.9, 2.9, 0.05), free[0]),
    )
    return Explorer("home", controls, {"A": A, "t": t})


def both_contacts(A: Array, free: Array, t: float) -> Explorer:
    """Le minimum libre se déplace, les deux boules changent de taille, et la seconde de forme."""
    controls = (
        Slider("y", "w₂ libre", steps(-1.6, 1.6, 0.05), free[1]),
        Slider("x", "w₁ libre", steps(-1, 3.5, 0.05), free[0]),
        Slider("t", "Rayon t", steps(0.3, 2.2, 0.1), t),
        Choice("other", "Comparer à", ("L₂", "Elastic net")),
    )
    return Explorer("contact", controls, {"A": A})


def fan_of_normals(A: Array, free: Array, t: float) -> Explorer:
    """Le minimum libre monte, et la descente pivote autour de la pointe."""
    height = Slider("y", "w₂ du minimum libre", steps(-1.4, 1.2, 0.05), free[1])
    return Explorer("fan", (height,), {"A": A, "x": free[0], "t": t})


def corner_map(A: Array, free: Array, t: float, near: float) -> Explorer:
    """Les cônes des quatre pointes, et leur part du cercle, à la distance de `free` puis à `near`."""
    cones = [corner_cone(A, corner, 12) for corner in t * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])]
    return Explorer("cones", data={"cones": cones, "free": free, "t": t, "near": near})


def octahedron(free: Array, t: float) -> Explorer:
    """La boule L₁ de trois poids tourne sur elle-même, et le minimum libre se déplace."""
    controls = (
        Slider("turn", "Rotation, en degrés", steps(-170, 180, 10), 0),
        Slider("y", "w₂ libre", steps(0, 1.2, 0.1), free[1]),
        Slider("z", "w₃ libre", steps(0, 1.2, 0.1), free[2]),
    )
    return Explorer("octahedron", controls, {"x": free[0], "t": t})


def ridge_axes(A: Array, free: Array, t: float) -> Explorer:
    """Le minimum libre et la solution de ridge, décomposés sur les axes de la PCA."""
    weak, strong = np.linalg.eigh(A).eigenvectors.T
    # Le signe d’un vecteur propre est arbitraire : chacun est tourné vers le minimum libre.
    axes = {"strong": strong * np.sign(free @ strong), "weak": weak * np.sign(free @ weak)}
    return Explorer("ridge", data={"A": A, "free": free, "t": t, **axes})
