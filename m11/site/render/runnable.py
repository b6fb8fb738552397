"""Ce que les scripts savent d’un bloc montré : son code, sa place, et ce que son exécution demande."""

from collections.abc import Iterator
from contextlib import suppress
from html import escape

from m11.site.model import Block, Page
from m11.site.pyodide import needs


def attributes(block: Block, page: Page) -> str:
    """Les attributs HTML du bloc, qui est écrit dans `page` même si une autre le montre."""
    earlier = list(_earlier(block, page))
    data = {
        "runnable": f"{page.url}#{page.document.section_at(block.span.line)}",
        "code": block.code,  # un traducteur récrit le texte de la page, pas ses attributs
        "after": " ".join(str(other.span.line) for other in earlier),
        "starter" if block.role == "starter" else "line": str(block.span.line),
    }
    with suppress(SyntaxError):  # l’aperçu montre aussi une page fautive
        data["packages"] = " ".join(sorted(needs.replayed([one.code for one in earlier], block.code)[1]))
    return " ".join(f'data-{name}="{escape(value)}"' for name, value in data.items()).replace("\n", "&#10;")


def _earlier(block: Block, page: Page) -> Iterator[Block]:
    """Un point de départ ne sert à aucun autre bloc, et une solution ne sert qu’à son exercice."""
    here, solved = page.document.section_at(block.span.line), None
    for other in page.document.blocks:
        if other.span.line < block.span.line and other.shown and other.session == block.session:
            section = page.document.section_at(other.span.line)
            if other.role == "solution" and section != here:
                solved = section
            if other.role != "starter" and section != solved:
                yield other
