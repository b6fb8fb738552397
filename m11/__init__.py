"""Contraintes et régularisation : les données, les solutions exactes et les figures du module M11."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from m11 import datasets

# Chaque nom est chargé à son premier usage : `import m11` reste instantané.
_HOMES: dict[str, str] = {}

__all__ = ["datasets"]


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in __all__:
        return import_module(f"m11.{name}")
    raise AttributeError(f"le module m11 n’a pas d’attribut « {name} »")


def __dir__() -> list[str]:
    return list(__all__)
