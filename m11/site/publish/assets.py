"""Les styles, la police et les scripts que le plugin apporte à tout module."""

from pathlib import Path

from m11.site.publish import sources

_SOURCE = Path(__file__).parents[1] / "assets"
FOLDER = "assets/m11"
STYLESHEET, SCRIPT = f"{FOLDER}/styles/m11.css", f"{FOLDER}/scripts/site.js"


def files() -> dict[str, bytes]:
    """Donne le contenu de chaque fichier, par adresse ; les feuilles de style n’en font qu’une."""
    order = {"theme": 0, "lesson": 1, "print": 3}
    found = sources.tidy(_SOURCE)
    sheets = [path for path in found.values() if path.match("styles/*.css")]
    sheets.sort(key=lambda sheet: (order.get(sheet.stem, 2), sheet.name))
    others = {f"{FOLDER}/{name}": path.read_bytes() for name, path in found.items() if path not in sheets}
    return {STYLESHEET: b"\n".join(sheet.read_bytes() for sheet in sheets), **others}
