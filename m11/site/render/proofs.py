"""Montre les vérifications au lecteur : sur leur page, dans un relevé, et en JSON."""

import ast
import json
import platform
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.metadata import version
from itertools import groupby

from m11.french import count
from m11.site.model import Check, Claim, Formula, Marker, Page, PageResult, Target
from m11.site.numerals import spoken
from m11.site.render import islands
from m11.site.render.formulas import mathml
from m11.site.render.page import tex
from m11.site.render.typography import typeset

_PACKAGES = (
    "m11",
    "numpy",
    "scipy",
    "scikit-learn",
    "matplotlib",
    "markdown-exec",
    "mkdocs",
    "mkdocs-material",
)
_MARKDOWN = re.compile(r"`|\*+|\[(?=[^]]*\]\()|\]\([^)]*\)")
_SWITCH = (
    '<div class="proof-switch" data-search-exclude><label>Voir les preuves'
    '<input type="checkbox" role="switch" autocomplete="off"></label><p aria-live="polite"></p></div>'
)


def summary(results: Iterable[PageResult]) -> str:
    """Résume en une ligne les vérifications d’une construction réussie."""
    checked = [len(result.checks) for result in results if result.checks]
    return f"{count(sum(checked), 'vérification', 'réussie')} sur {count(len(checked), 'page')}"


def as_json(results: Sequence[PageResult]) -> str:
    """Le contenu de `verification.json`, que lit aussi l’interrupteur « Voir les preuves »."""
    checks = [
        {"file": result.page.path, "url": f"{result.page.url}#{check.anchor}", **vars(check)}
        for result in results
        for check in result.checks
    ]
    functions = [one for result in results if not result.faults for one in _functions(result.page)]
    content = {"versions": _versions(), "checks": checks, "functions": functions}
    return json.dumps(content, ensure_ascii=False) + "\n"


def framed(html: str, result: PageResult, listing: str | None) -> str:
    """Ouvre une page vérifiée par son interrupteur, et la clôt par un lien vers le relevé, s’il y en a un."""
    if result.faults or not result.checks:
        return html
    passed = count(len(result.checks), "vérification", "réussie")
    if listing is not None:
        passed = f'<a href="{result.page.root}{listing}#page-{result.page.name}">{passed}</a>'
    badge = f"✓ Page recalculée à sa construction\u00a0: {passed}."
    return f'{_SWITCH}{html}<p class="verified" data-search-exclude>{badge}</p>'


def sections(results: Sequence[PageResult], here: Page) -> Iterator[tuple[str, str, str]]:
    """Le relevé : le titre, l’identifiant et le HTML de chacune de ses sections."""
    used = ", ".join(f"{name}\u00a0{number}" for name, number in _versions().items())
    yield "Versions", "versions", f"<p>{summary(results)}, avec {used}.</p>"
    for result in results:
        if result.checks:
            # Les formules d’une page fautive peuvent ne pas s’écrire : elle seule en rend compte.
            html = "" if result.faults else _by_section(result, here.root + result.page.url)
            yield result.page.title, f"page-{result.page.name}", html + _hidden_code(result.page)


def _versions() -> dict[str, str]:
    packages = {name: version(name).partition("+")[0] for name in _PACKAGES}
    return {"python": platform.python_version(), **packages}


def _functions(page: Page) -> Iterator[dict[str, object]]:
    """Ce que la bulle d’une preuve dit des fonctions de la page : leur docstring, ou leur code."""
    for block in (block for block in page.document.blocks if "def " in block.code):
        for node in ast.parse(block.code).body:
            if isinstance(node, ast.FunctionDef):
                doc, code = ast.get_docstring(node), ast.get_source_segment(block.code, node)
                yield {"url": page.url, "line": block.span.line, "name": node.name, "doc": doc, "code": code}


def _by_section(result: PageResult, url: str) -> str:
    targets = {target.id: target for target in result.page.document.targets}
    markers = result.page.document.markers
    html = ""
    for section, checks in groupby(result.checks, key=lambda check: check.section):
        items = [_item(check, url, markers.get(check.anchor) or targets[check.anchor]) for check in checks]
        title = _inline(targets[section].title) if section else "Introduction"
        html += _folded(title, count(len(items), "vérification"), f"<ul>{''.join(items)}</ul>")
    return html


def _item(check: Check, url: str, subject: Marker | Target) -> str:
    if isinstance(subject, Target):
        read, proof = f"Figure {subject.number}. {subject.title}", f"{check.computed} à sa référence"
    else:
        words = spoken(subject.parts, _formula) if isinstance(subject, Claim) else check.expected
        read = f"« {words} »"
        proof = f"<code>{escape(check.expression)}</code> donne {escape(check.computed)}"
    if check.tolerance:
        proof += f" <small>tolérance\u00a0: {escape(check.tolerance)}</small>"
    return f'<li><a href="{url}#{check.anchor}">{_inline(read)}</a> {proof}</li>'


def _hidden_code(page: Page) -> str:
    figures = {target.id: f"# Figure {target.number}. {target.title}\n" for target in page.document.targets}
    hidden = [block for block in page.document.blocks if not block.shown]
    if not hidden:
        return ""
    code = "\n\n".join(figures.get(block.figure, "") + block.code.strip() for block in hidden)
    return _folded("Le code caché", count(len(hidden), "bloc"), f"<pre><code>{escape(code)}</code></pre>")


def _folded(title: str, note: str, content: str) -> str:
    return f'<details class="listing"><summary>{title} <small>{note}</small></summary>{content}</details>'


def _inline(markdown: str) -> str:
    """Le HTML d’un titre ou d’une marque, sans lien ni emphase."""
    return islands.replace(escape(typeset(_MARKDOWN.sub("", markdown))), str)


def _formula(formula: Formula) -> str:
    return islands.island(f'<span translate="no">{mathml(tex(formula), block=False)}</span>')
