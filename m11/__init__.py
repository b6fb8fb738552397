"""Contraintes et régularisation : les données, les solutions exactes et les figures du module M11."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from m11 import datasets as datasets
    from m11 import exercises as exercises
    from m11.api.estimator import LogisticPathCV as LogisticPathCV
    from m11.api.reading.doubts import TableError as TableError
    from m11.api.reading.reader import list_columns as list_columns
    from m11.api.reading.reader import read_table as read_table
    from m11.api.reading.table import Table as Table
    from m11.api.results.cross_validation import CrossValidation as CrossValidation
    from m11.api.results.cross_validation import cross_validate_path as cross_validate_path
    from m11.api.results.fitting import logistic_path as logistic_path
    from m11.api.results.path import LogisticPath as LogisticPath
    from m11.api.results.plots import plot_path as plot_path
    from m11.api.training import train_logistic as train_logistic
    from m11.core.adam import Adam as Adam
    from m11.core.geometry import Contact as Contact
    from m11.core.geometry import contact_point as contact_point
    from m11.core.logistic.certificate import ConvergenceError as ConvergenceError
    from m11.core.logistic.events import PathEvent as PathEvent

# Chaque nom est chargé à son premier usage : `import m11` reste instantané.
_HOMES: dict[str, str] = {
    "Adam": "m11.core.adam",
    "Contact": "m11.core.geometry",
    "ConvergenceError": "m11.core.logistic.certificate",
    "CrossValidation": "m11.api.results.cross_validation",
    "LogisticPath": "m11.api.results.path",
    "LogisticPathCV": "m11.api.estimator",
    "PathEvent": "m11.core.logistic.events",
    "Table": "m11.api.reading.table",
    "TableError": "m11.api.reading.doubts",
    "contact_point": "m11.core.geometry",
    "cross_validate_path": "m11.api.results.cross_validation",
    "list_columns": "m11.api.reading.reader",
    "logistic_path": "m11.api.results.fitting",
    "plot_path": "m11.api.results.plots",
    "read_table": "m11.api.reading.reader",
    "train_logistic": "m11.api.training",
}

__all__ = [*_HOMES, "datasets", "exercises"]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __all__:
        return import_module(f"m11.{name}")
    raise AttributeError(f"le module m11 n’a pas d’attribut « {name} »")


def __dir__() -> list[str]:
    return list(__all__)
