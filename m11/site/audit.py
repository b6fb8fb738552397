"""Relit le HTML d’une page : Markdown publie sans se plaindre ce qu’il n’a pas compris."""

import re
from collections import Counter

from m11.site.report import PageReport, line_at

_VERBATIM = re.compile(r"(?s)<(code|svg|math|script)\b.*?</\1>")
_LEFTOVER = re.compile(r"(?m)(?:^|<p>) *((?:\||///)[^<\n]*)|(\{#[^<\n]*)")


def inspect(html: str, source: str, report: PageReport) -> None:
    """Note ce qui s’est perdu ou est resté brut entre la source et le HTML."""

    def line_of(text: str) -> int:
        return line_at(source, source.index(text)) if text in source else 0

    text = _VERBATIM.sub("", html)
    if leftover := _LEFTOVER.search(text):
        shown = leftover[1] or leftover[2]
        report.fail(
            line_of(shown), f"« {shown} » s’afficherait tel quel : tableau, bloc ou identifiant mal formé"
        )
    ids = Counter(re.findall(r' id="([^"]+)"', text))
    for check in report.checks:
        if check.anchor not in ids:
            report.fail(check.line, f"« {check.expected} » n’arrive pas dans la page : une cellule de trop ?")
    for name in (name for name, uses in ids.items() if uses > 1):
        report.fail(line_of(name), f"l’identifiant #{name} sert deux fois")
    # Les titres de la référence du paquet sont des noms pointés, stables par nature.
    for name, title in re.findall(r'<h[2-6] id="([^".]+)">([^<]*)', text):
        if all(target.id != name for target in report.targets):
            report.fail(line_of(title), f"écris ce titre ainsi : ## {title} {{#un-nom}}")
