"""Dans le plan, le point où une ellipse qui grossit touche une boule."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import brentq

from m11.arrays import Array


@dataclass(frozen=True, eq=False)
class Contact:
    """Le minimum d’une perte quadratique sur une boule.

    Attributes:
        point: La solution w*. Une coordonnée annulée par la boule vaut exactement 0.
        loss: La perte en w*.
        gradient: Le gradient de la perte en w*.
    """

    point: Array
    loss: float
    gradient: Array


def contact_point(A: ArrayLike, center: ArrayLike, radius: float, *, l1_ratio: float) -> Contact:
    """Minimise (w − centre)ᵀA(w − centre) dans une boule du plan, qui coupe les axes à ±rayon.

    La boule est un ensemble de niveau de ρ‖w‖₁ + (1 − ρ)/2·‖w‖², avec ρ = `l1_ratio`.

    Args:
        A: Une matrice 2 × 2, symétrique et définie positive.
        center: Le minimum libre de la perte.
        radius: Le rayon de la boule, strictement positif.
        l1_ratio: 1 pour le losange L₁, 0 pour le disque L₂, entre les deux pour l’elastic net.

    Raises:
        ValueError: Si un argument sort de ce cadre.

    Examples:
        >>> import m11
        >>> contact = m11.contact_point([[1, 0], [0, 1]], [3, 1], 1, l1_ratio=1)
        >>> contact.point.round(9).tolist()
        [1.0, 0.0]
    """
    A, center = np.asarray(A, dtype=float), np.array(center, dtype=float)
    if A.shape != (2, 2) or center.shape != (2,) or not np.isfinite([*A.flat, *center]).all():
        raise ValueError("A doit être une matrice 2 × 2 et center un point du plan, sans NaN ni infini.")
    if not np.allclose(A, A.T) or np.linalg.eigvalsh(A)[0] <= 0:
        raise ValueError("A doit être symétrique et définie positive : sinon, pas d’ellipses.")
    if not (radius > 0 and 0 <= l1_ratio <= 1):
        raise ValueError("Le rayon doit être strictement positif, et l1_ratio compris entre 0 et 1.")
    budget = _penalty(np.array([radius]), l1_ratio)

    def excess(multiplier: float) -> float:
        return _penalty(_penalized(A, center, multiplier, l1_ratio), l1_ratio) - budget

    point = center
    if excess(0) > 0:
        high = 1.0
        while excess(high) > 0:
            high *= 4
        point = _penalized(A, center, brentq(excess, 0, high, xtol=1e-15), l1_ratio)
    return Contact(point, float((point - center) @ A @ (point - center)), 2 * A @ (point - center))


def ends_on_corner(A: Array, centers: Array, radius: float) -> NDArray[np.bool_]:
    """Dit, pour chaque minimum libre (une ligne par point), si sa solution L₁ est une pointe."""
    found = np.zeros(len(centers), dtype=bool)
    for axis, sign in product((0, 1), (1, -1)):
        pull = (centers - sign * radius * np.eye(2)[axis]) @ A
        found |= sign * pull[:, axis] >= np.abs(pull[:, 1 - axis])
    return found


def corner_cone(A: Array, corner: Array, reach: float) -> Array:
    """Renvoie le cône des minima libres qui finissent sur `corner` : la pointe et deux points au loin."""
    along = np.sign(corner)
    edges = np.linalg.solve(A, np.array([along + along[::-1], along - along[::-1]]).T).T
    return np.vstack([corner, corner + reach * edges / np.linalg.norm(edges, axis=1, keepdims=True)])


def circle(count: int = 120) -> Array:
    """Renvoie des points réguliers du cercle unité ; le dernier rejoint le premier."""
    angles = np.linspace(0, 2 * np.pi, count + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def level_set(A: Array, center: Array, level: float) -> Array:
    """Renvoie l’ellipse où la perte vaut `level`."""
    return center + np.sqrt(level) * circle() @ np.linalg.inv(np.linalg.cholesky(A))


def _penalty(w: Array, l1_ratio: float) -> float:
    return float(l1_ratio * np.abs(w).sum() + (1 - l1_ratio) / 2 * w @ w)


def _penalized(A: Array, center: Array, multiplier: float, l1_ratio: float) -> Array:
    """Minimise perte + multiplicateur × pénalité : dans le plan, il suffit d’essayer chaque jeu de signes."""
    curvature = 2 * A + multiplier * (1 - l1_ratio) * np.eye(2)
    pull, threshold = 2 * A @ center, multiplier * l1_ratio
    signs = np.array(list(product((1, -1), repeat=2)))
    on_faces = np.linalg.solve(curvature, (pull - threshold * signs).T).T
    inside = (on_faces * signs > 0).all(axis=1)
    if inside.any():
        return on_faces[inside.argmax()]
    on_axes = (pull - np.clip(pull, -threshold, threshold)) / curvature.diagonal()
    return np.where(np.arange(2) == np.argmax(curvature.diagonal() * on_axes**2), on_axes, 0.0)
