"""Relève les cibles d’une page et exige pour chacune un identifiant explicite, en ASCII."""

import re

from m11.site.report import PageReport, Target, line_at

ID = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_HEADING = re.compile(rf"^#{{2,6}} (?P<title>.*?)(?: *\{{ *#(?P<id>{ID}) *\}})? *$", re.MULTILINE)
_CAPTION = re.compile(
    rf"^ */// (?P<kind>figure|table)-caption(?: \|(?: <)? #(?P<id>{ID})"
    r" *\n *\*\*(?P<title>[^*${]+?)\.?\*\*)?",
    re.MULTILINE,
)
_UNCLOSED = re.compile(r"^ */// \w.*\n(?!(?:(?! *///).*\n)* */// *$)", re.MULTILINE)
_BARE_TABLE = re.compile(r"^ *\|.*\| *\n(?! *\||\s*/// table-caption)", re.MULTILINE)


def collect(prose: str, report: PageReport, *, runs_code: bool) -> None:
    """Note les titres et les légendes de `prose`, la source vidée de ses blocs de code."""

    def line(match: re.Match[str]) -> int:
        return line_at(prose, match.start(), report.first_line)

    for match in _HEADING.finditer(prose):
        if not match["id"]:
            report.fail(line(match), "ce titre n’a pas d’identifiant ASCII : termine-le par {#un-nom}")
        elif "$" in match["title"] or "{{" in match["title"]:
            report.fail(line(match), "ni formule ni marque dans un titre : écris L₁ ou λ en Unicode")
        else:
            add(report, Target(match["id"], "section", match["title"], line(match)))
    for match in _CAPTION.finditer(prose):
        if match["id"]:
            kind = "figure" if match["kind"] == "figure" else "tableau"
            add(report, Target(match["id"], kind, match["title"], line(match)))
        else:
            report.fail(line(match), "une légende porte un identifiant, puis un **titre** en texte seul")
    for match in _UNCLOSED.finditer(prose):
        report.fail(line(match), "ce bloc n’est pas refermé par ///")
    for match in _BARE_TABLE.finditer(prose) if runs_code else ():
        report.fail(line(match), "ce tableau n’a pas de légende : fais-le suivre de /// table-caption")


def add(report: PageReport, target: Target) -> None:
    """Ajoute une cible, si son identifiant est libre."""
    if any(other.id == target.id for other in report.targets):
        report.fail(target.line, f"l’identifiant #{target.id} sert deux fois")
    report.targets.append(target)
