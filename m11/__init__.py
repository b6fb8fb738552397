"""Contraintes et régularisation : les données, les solutions exactes et les figures du module M11."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from m11 import datasets, exercises
    from m11.api.cross_validation import CrossValidation, cross_validate_path
    from m11.api.path import LogisticPath, PathEvent, logistic_path
    from m11.api.plots import plot_path
    from m11.core.adam import Adam, train_logistic
    from m11.core.geometry import Contact, contact_point
    from m11.core.logistic.certificate import ConvergenceError

# Chaque nom est chargé à son premier usage : `import m11` reste instantané.
_HOMES: dict[str, str] = {
    "Adam": "m11.core.adam",
    "Contact": "m11.core.geometry",
    "ConvergenceError": "m11.core.logistic.certificate",
    "CrossValidation": "m11.api.cross_validation",
    "LogisticPath": "m11.api.path",
    "PathEvent": "m11.api.path",
    "contact_point": "m11.core.geometry",
    "cross_validate_path": "m11.api.cross_validation",
    "logistic_path": "m11.api.path",
    "plot_path": "m11.api.plots",
    "train_logistic": "m11.core.adam",
}

__all__ = [
    "Adam",
    "Contact",
    "ConvergenceError",
    "CrossValidation",
    "LogisticPath",
    "PathEvent",
    "contact_point",
    "cross_validate_path",
    "datasets",
    "exercises",
    "logistic_path",
    "plot_path",
    "train_logistic",
]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __all__:
        return import_module(f"m11.{name}")
    raise AttributeError(f"le module m11 n’a pas d’attribut « {name} »")


def __dir__() -> list[str]:
    return list(__all__)
