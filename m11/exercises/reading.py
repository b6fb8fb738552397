"""Lit les nombres d’une réponse, tapée à la française ou calculée en Python, comme le fait `answers.js`."""

import re
import tomllib
import unicodedata
from pathlib import Path

import numpy as np

WORDING = tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))


def split(given: object, *, several: bool) -> list[str]:
    """Met une réponse à plat, un texte par valeur ; `...` et `None` donnent un texte vide."""
    if isinstance(given, str):
        return [part.strip() for part in re.split(r";|,\s" if several else ";", given)]
    if isinstance(given, list | tuple):
        return [part for item in given for part in split(item, several=False)]
    return ["" if item is ... or item is None else str(item) for item in np.ravel(np.asarray(given))]


def number(text: str) -> float:
    """Renvoie NaN si le texte n’est pas un nombre."""
    text = text.lower()
    for pattern, replacement in WORDING["rewrites"]:
        text = re.sub(pattern, replacement, text)
    found = re.match(WORDING["number"], unicodedata.normalize("NFKC", text))
    return float(found[1]) / float(found[2] or 1) if found else np.nan
