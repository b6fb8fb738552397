"""Ce que nbconvert doit trouver pour mettre le corrigé en page."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_VARIABLES = ("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_CONFIG_PATH")


@contextmanager
def own_settings() -> Iterator[None]:
    """Donne à Jupyter notre gabarit, et lui cache les réglages de l’utilisateur."""
    before = {name: os.environ[name] for name in _VARIABLES if name in os.environ}
    os.environ.update(dict.fromkeys(_VARIABLES, str(Path(__file__).with_name("settings"))))
    try:
        yield
    finally:
        for name in _VARIABLES:
            del os.environ[name]
        os.environ.update(before)
