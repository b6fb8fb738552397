"""Exécute une page sans rien laisser passer : exception, sortie, avertissement, NaN ou nom réaffecté.

Les blocs montrés passent d’abord, puis les blocs cachés, puis les figures, le HTML et les marques dans
l’ordre du texte. La prose peut donc citer un résultat calculé plus bas, et le code montré se suffit.
"""

import re
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from m11.site.model import Block, Claim, Document, Fault, Marker, Rewrite, Settings, Values, walk
from m11.site.run import data, exercises, expressions
from m11.site.run.pool import Step
from m11.site.run.session import FILE_PREFIX, Session

_DRAWN, _DRAWN_IN = "drawn", "drawn_in"
_BARE_DRAWN = re.compile(r"""(?<![\w."'`])drawn\b(?!=[^=])""")


def execute(step: Step, document: Document, settings: Settings) -> Values:
    """Renvoie les valeurs de la page. Après un bloc interrompu, tout échouerait en cascade : on s’arrête."""
    page = _Execution(step, document, settings)
    if all(page.run(block) for block in document.blocks if block.shown) and page.prepare():
        for node in walk(document.nodes):
            if isinstance(node, Marker):
                page.evaluate(node)
            elif isinstance(node, Block):
                if not page.run(node):
                    break
                if node.figure:
                    page.sessions[node.session].namespace[_DRAWN] = page.drawings[node.figure]
    return replace(page.values, faults=tuple(page.faults))


class _Execution:
    def __init__(self, step: Step, document: Document, settings: Settings) -> None:
        self.step, self.settings = step, settings
        self.source, self.blocks = document.source, document.blocks
        self.sessions = {name: Session(name) for name in {"page", *(block.session for block in self.blocks)}}
        self.values = Values()
        self.faults: list[Fault] = []
        self.drawings: dict[str, object] = {}
        self.started: set[int] = set()
        # Par session et par nom : le résumé de sa valeur, et les blocs qui l’ont changée.
        self.fingerprints: dict[tuple[str, str], list[object]] = {}
        self.writers: dict[tuple[str, str], list[Block]] = {}

    def run(self, block: Block) -> bool:
        """Exécute un bloc, une seule fois, et dit s’il est allé au bout."""
        session, start = self.sessions[block.session], block.span.start
        if start in self.started:
            return start in self.values.outputs
        self.started.add(start)
        with self._guard(block.span.line):
            before = dict(session.namespace)
            printed, last = session.run(block)
            if block.role:
                self.values.results[start] = exercises.result(block, last, self.settings.module)
            if block.role == "starter":  # le corrigé ne le contient pas : rien ne doit en dépendre
                session.namespace.clear()
                session.namespace.update(before)
            if block.figure:
                from m11.site.run import pictures  # Un site sans figure ne charge ni matplotlib ni V8.

                drawing = pictures.read(last, name=block.figure, docs=self.settings.docs)
                self.values.pictures[start], self.drawings[block.figure] = drawing
            self.values.outputs[start] = printed
            if re.search(r"(?i)\bnan\b", printed):
                self.faults.append(Fault(block.span.line + 1, "le bloc affiche NaN"))
            if not block.shown:
                names = expressions.names_read(compile(block.code, "", "exec"), session.namespace)
                self._refuse_later_changes(names, block.session, block.span.line)
            self._note_changes(block)
        return start in self.values.outputs

    def prepare(self) -> bool:
        """Exécute les blocs cachés qui ne font que calculer. Le code montré, lui, ignore `drawn_in`."""
        for session in self.sessions.values():
            session.namespace[_DRAWN_IN] = self.drawn_in
        computing = (one for one in self.blocks if not (one.figure or one.role or one.options["html"]))
        return all(self.run(block) for block in computing)

    def drawn_in(self, name: str) -> object:
        """Ce que trace la figure `name`. Si son tour n’est pas venu, les blocs passent jusqu’à elle."""
        ranks = {block.figure: rank for rank, block in enumerate(self.blocks) if block.figure}
        if name not in ranks:
            known = ", ".join(ranks) if ranks else "rien"
            raise ValueError(f"pas de figure « {name} » ici ; la page a : {known}")
        for block in self.blocks[: ranks[name] + 1]:
            self.run(block)
        if name not in self.drawings:
            raise ValueError(f"la figure « {name} » n’a pas pu être tracée")
        return self.drawings[name]

    def evaluate(self, marker: Marker) -> None:
        """Calcule une marque dans la session la plus proche qui connaisse ses noms."""
        line, code = marker.span.line, compile(f"({marker.expression})", expressions.FILE, "eval")
        names = expressions.names_read(code, {})
        nearest = [block.session for block in reversed(self.blocks) if block.span.line <= line]
        session = min(
            [*nearest, *sorted(self.sessions)],
            key=lambda one: len(names - self.sessions[one].namespace.keys()),
        )
        namespace = self.sessions[session].namespace
        with self._guard(line):
            value = expressions.evaluate(marker.expression, namespace)
            self.values.computed[marker.span.start] = data.computed(value)
        names = expressions.names_read(code, namespace)
        self._refuse_later_changes(names, session, line)
        if _DRAWN in names:
            self._refuse_bare_drawn(marker, session)

    def _refuse_bare_drawn(self, marker: Marker, session: str) -> None:
        """Hors de sa légende, une figure se nomme : en insérer une autre ne changera pas la phrase."""
        figures = [one for one in self.blocks if one.figure and one.session == session]
        above = [one for one in figures if one.span.start < marker.span.start]
        if not above or above[-1].owns(marker):
            return
        named = f'{_DRAWN_IN}("{above[-1].figure}")'
        start = marker.parts[-1].span.end if isinstance(marker, Claim) else marker.written_at
        uses = _BARE_DRAWN.finditer(self.source, start, marker.span.end)
        fixes = tuple(Rewrite(use.start(), _DRAWN, named) for use in uses)
        advice = f"hors d’une légende, nomme la figure : écris {named} au lieu de drawn"
        if not fixes:
            advice += ", dans la fonction qu’appelle cette marque"
        self.faults.append(Fault(marker.span.line, advice, fixes=fixes))

    def _refuse_later_changes(self, names: set[str], session: str, line: int) -> None:
        """Une marque ou un bloc caché lirait ici la valeur qu’un nom ne prend que plus bas."""
        for name in sorted(names):
            rebindings = self.writers.get((session, name), [])[1:]
            if later := [block.span.line for block in rebindings if block.span.line > line]:
                advice = f"{name} change dans le bloc de la ligne {later[0]} : prends un autre nom"
                self.faults.append(Fault(line, advice))

    def _note_changes(self, block: Block) -> None:
        line = block.span.line + 1
        for name, value in self.sessions[block.session].namespace.items():
            key = (block.session, name)
            if name in ("_", _DRAWN, _DRAWN_IN) or name.startswith("__"):
                continue
            if (fingerprint := data.fingerprint(value)) == self.fingerprints.get(key):
                continue
            self.fingerprints[key] = fingerprint
            writers = self.writers.setdefault(key, [])
            if not block.shown and any(writer.shown for writer in writers):
                advice = f"ce bloc caché change {name}, que la page a déjà montré : prends un autre nom"
                self.faults.append(Fault(line, advice))
            writers.append(block)
            if data.holds_nan(value):
                self.faults.append(Fault(line, f"la variable {name} contient NaN"))

    @contextmanager
    def _guard(self, line: int) -> Iterator[None]:
        """Change en faute tout avertissement inattendu et toute exception, `sys.exit` compris."""
        self.step(line)
        with warnings.catch_warnings(record=True, action="always") as caught:
            try:
                yield
            except expressions.VacuousError as error:
                self.faults.append(Fault(line, f"cette marque ne vérifie rien : {error}"))
            except BaseException as error:
                self.faults.append(Fault(_line_of(error, line), f"{type(error).__name__} : {error}"))
        for warning in caught:
            if not str(warning.message).startswith(self.settings.expected_warnings):
                place = warning.lineno if warning.filename.startswith(FILE_PREFIX) else line
                message = f"avertissement {warning.category.__name__} : {warning.message}"
                self.faults.append(Fault(place, message))


def _line_of(error: BaseException, default: int) -> int:
    """La ligne de la page qui a levé l’exception."""
    if isinstance(error, SyntaxError) and str(error.filename).startswith(FILE_PREFIX) and error.lineno:
        return error.lineno
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename.startswith(FILE_PREFIX)]
    return lines[-1] if lines else default
