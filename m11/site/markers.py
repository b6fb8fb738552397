"""Les marques `{{ … }}`, qui lient ce que la page affirme à ce que son code calcule."""

import ast
import re
from dataclasses import dataclass

from m11.site import numbers
from m11.site.report import Check
from m11.site.session import FAILED, Session

MARKER = r"\{\{(?!\{)(?P<marker>(?:(?!\n\n)[\s\S])+?)\}\}"
_FORMS = re.compile(
    r"(?P<claim>.+?) \? (?P<condition>.+)"
    r"|(?P<written>.+?) (?P<operator>==|=|>=|<=) (?P<expression>.+)"
    r"|(?P<free>.+) : (?:donnée|libre)"
)


@dataclass(frozen=True)
class Marker:
    """Le texte à montrer, et l’ancre de sa vérification s’il en a une."""

    text: str
    anchor: str = ""
    is_claim: bool = False
    reads_figure: bool = False


def resolve(content: str, line: int, session: Session) -> Marker:
    """Vérifie une marque, note le résultat dans le dossier de la page et renvoie son texte."""
    report = session.report
    form = _FORMS.fullmatch(" ".join(content.split()))
    if not form:
        report.fail(line, f"marque illisible « {content.strip()} » ; écris par exemple {{{{ 1,6 = lam }}}}")
        return Marker("")
    if form["free"]:
        return Marker(form["free"])
    written, expression = form["claim"] or form["written"], form["condition"] or form["expression"]
    value = session.evaluate(expression, line)
    if value is FAILED:
        return Marker(written, is_claim=bool(form["claim"]), reads_figure="drawn" in expression)
    names = {node.id for node in ast.walk(ast.parse(f"({expression})")) if isinstance(node, ast.Name)}
    if not names & session.namespace.keys():
        report.fail(line, f"« {expression} » ne lit aucun calcul de la page : cela ne vérifie rien")
    if form["claim"]:
        verdict, expected = numbers.confirm(value), written
    else:
        verdict = numbers.compare(written, form["operator"], value)
        expected = re.sub(r" (\||&|\\\\) ", " ; ", numbers.as_text(written))
    if not verdict.passed:
        bound = f" ({verdict.tolerance})" if verdict.tolerance else ""
        report.fail(line, f"attendu « {written} »{bound}, calculé {verdict.computed}, pour {expression}")
    anchor = f"v{len(report.checks) + 1}"
    report.checks.append(
        Check(line, anchor, expression, expected, verdict.computed, verdict.tolerance, verdict.passed)
    )
    return Marker(written, anchor, bool(form["claim"]), "drawn" in names)
