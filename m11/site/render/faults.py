"""Présente les fautes : dans le terminal et, pour l’aperçu, dans la page."""

from collections.abc import Iterable, Sequence
from html import escape

from m11.french import count
from m11.site.model import Fault

_STYLE = "border:2px solid #e53935;border-radius:4px;padding:0 1em;margin-bottom:1em;overflow-wrap:anywhere"
_WRONG = "outline:1px solid #e53935;background:#e5393533"


def as_text(faults: Iterable[Fault]) -> str:
    """Une faute par ligne, dans l’ordre des fichiers."""
    lines = _lines(faults)
    return "\n".join([f"{count(len(lines), 'faute')}, le site n’est pas publié :", *lines])


def banner(here: Sequence[Fault], elsewhere: Sequence[Fault]) -> str:
    """Détaille les fautes d’une page, entoure ce qu’elles visent, et nomme les autres fichiers fautifs."""
    html = ""
    if lines := _lines(here):
        html += f"<p><b>✗ {count(len(lines), 'faute')} : cette page ne serait pas publiée.</b></p><ul>"
        for line, anchor in lines.items():
            html += f"<li><code>{escape(line)}</code>"
            if anchor:
                html += f' <a href="#{anchor}">Voir dans la page</a>'
                html += f'<style>[id="{anchor}"]:not(:empty),[data-checks~="{anchor}"]{{{_WRONG}}}</style>'
            html += "</li>"
        html += "</ul>"
    if files := ", ".join(sorted({fault.file for fault in elsewhere})):
        html += f"<p>À corriger ailleurs : {escape(files)}.</p>"
    return f'<div class="faults" role="alert" style="{_STYLE}">{html}</div>' if html else ""


def _lines(faults: Iterable[Fault]) -> dict[str, str]:
    """Le texte de chaque faute, une seule fois, et son ancre."""
    return {str(fault): fault.anchor for fault in sorted(faults, key=lambda fault: (fault.file, fault.line))}
