"""Relit ce qu’un bloc a dessiné, figure matplotlib ou explorateur, dans le processus de sa page."""

from pathlib import Path

from m11.site.picture import Picture
from m11.site.run.pictures import figures, scenes
from m11.site.run.pictures.drawn import Drawn


def read(value: object, *, name: str, docs: Path) -> tuple[Picture, Drawn]:
    """Renvoie la figure `name` et le `drawn` des marques ; un dessin fautif lève une ValueError."""
    if hasattr(value, "controls"):
        return scenes.play(value, docs)
    return figures.read(value, name)
