"""Tire d’une page d’exercices ses carnets. Leurs cellules sont ses blocs montrés, qui ont déjà tourné."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from itertools import groupby
from textwrap import indent
from urllib.parse import quote, unquote

from m11.site.model import Block, Claim, Formula, Node, Page, Target, Text, Values, Verbatim
from m11.site.notebook import ipynb
from m11.site.notebook.exercises import Exercise, split
from m11.site.render import blocks, islands, pictures
from m11.site.render.islands import island
from m11.site.render.page import Surroundings, render, tex
from m11.site.render.typography import typeset

_HOW = """Exécute les cellules dans l’ordre. Remplace chaque `...` par ton calcul : la dernière ligne te dit
si ta réponse est juste, et te met sur la voie sinon."""
_SOLVED = "Voici le carnet, complété et exécuté. Cherche d’abord par toi-même, dans les [{title}]({address})."


def headings(source: Page, host: Page) -> list[Target]:
    """Les titres que les exercices prennent dans la page du carnet."""
    found = enumerate(split(source.document).exercises, start=1)
    return [replace(one.heading, id=f"{host.name}-{rank}", line=0) for rank, one in found]


@dataclass(frozen=True)
class Notebook:
    """La page `source`, ce qu’a donné son code, et la page `host` qui présente le carnet."""

    source: Page
    values: Values
    host: Page
    site: Surroundings

    def markdown(self) -> str:
        """Le carnet à compléter, tel que le montre `host`, avec le code de chaque solution replié."""
        root, sheet = self.host.root, split(self.source.document)
        pieces = [self._shown(block) for block in sheet.opening]
        if links := [f'[{name}]({root}{address}){{ download="{name}" }}' for name, address in self._files()]:
            pieces.insert(0, f"Le code lit : {', '.join(links)}.")
        for heading, exercise in zip(headings(self.source, self.host), sheet.exercises, strict=True):
            pieces.append(f"## {heading.title} {{#{heading.id}}}")
            for part in _parts(exercise.statement):
                pieces.append(self._shown(part) if isinstance(part, Block) else self._write(part, root))
            solution = [self._shown(block) for block in exercise.solution]
            solution.append(self._pointer(exercise, root))
            pieces.append('??? solution "Solution"\n' + indent("\n\n".join(solution), "    "))
        return "\n\n".join(pieces)

    def download(self, site_url: str, install: str, *, solved: bool) -> str:
        """Un carnet sans sorties, pour n’importe quel Jupyter ; ses liens ramènent au site."""

        def prose(nodes: Sequence[Node]) -> str:
            return self._write(_mapped(nodes, _as_tex), site_url)

        cells = [self._introduction(site_url, solved=solved)]
        if install:
            cells.append(ipynb.code(install))
        fetches = [f'_ = urlretrieve("{site_url}{address}", "{name}")' for name, address in self._files()]
        if fetches:
            cells.append(ipynb.code("\n".join(["from urllib.request import urlretrieve", "", *fetches])))
        cells += self._cells(site_url, prose, lambda block: ipynb.code(block.code), solved=solved)
        return ipynb.write(cells)

    def executed(self) -> str:
        """Le corrigé avec ses sorties, pour une page voisine de `host` ; ses formules sont en MathML."""

        def prose(nodes: Sequence[Node]) -> str:
            return islands.replace(self._write(nodes, self.host.root), _shielded)

        def code(block: Block) -> ipynb.Cell:
            start = block.span.start
            printed, value = self.values.outputs.get(start, ""), self.values.results.get(start, "")
            return ipynb.code(block.code, printed, value, self._figure(block))

        cells = self._cells(self.host.root, prose, code, solved=True)
        return ipynb.write([self._introduction(self.host.root, solved=True), *cells], executed=True)

    def _files(self) -> list[tuple[str, str]]:
        """Le nom et l’adresse des fichiers que la page des exercices offre, et que son code nomme."""
        document, folder = self.source.document, posixpath.dirname(self.source.path)
        code = "\n".join(block.code for block in document.blocks if block.shown)
        links = re.findall(r"\]\(<?([^):#>]+)>?\)\{[^}]*\bdownload\b", document.source)
        paths = {posixpath.normpath(posixpath.join(folder, unquote(link))) for link in links}
        offered = [(posixpath.basename(path), quote(path)) for path in sorted(paths)]
        return [(name, address) for name, address in offered if name in code]

    def _introduction(self, root: str, *, solved: bool) -> ipynb.Cell:
        title = self.host.document.title
        if not solved:
            return ipynb.prose(typeset(f"# {title}\n\n{_HOW}"))
        text = _SOLVED.format(title=title.lower(), address=root + self.host.url)
        return ipynb.prose(typeset(f"# {title} : le corrigé\n\n{text}"))

    def _cells(
        self,
        root: str,
        prose: Callable[[Sequence[Node]], str],
        code: Callable[[Block], ipynb.Cell],
        *,
        solved: bool,
    ) -> Iterator[ipynb.Cell]:
        sheet = split(self.source.document)
        yield from map(code, sheet.opening)
        for exercise in sheet.exercises:
            yield ipynb.prose(f"## {exercise.heading.title}")
            for part in [*_parts(exercise.statement), *(exercise.solution if solved else ())]:
                if not isinstance(part, Block):
                    yield ipynb.prose(prose(part))
                elif not (solved and part.role == "starter"):
                    yield code(part)
            yield ipynb.prose(self._pointer(exercise, root))

    def _pointer(self, exercise: Exercise, root: str) -> str:
        return f"[Indice et solution expliquée]({root}{self.source.url}#{exercise.heading.id})"

    def _write(self, nodes: Sequence[Node], root: str) -> str:
        """Le Markdown d’un passage, lu ailleurs que dans sa page : ses liens partent de `root`."""

        def move(node: Node) -> Node:
            if isinstance(node, Verbatim) and (link := re.fullmatch(r"\]\(([^:#]*\.md|)(#.*)?", node.text)):
                path = posixpath.normpath(posixpath.join(posixpath.dirname(self.source.path), link[1]))
                url = self.site.pages.get(path, self.source).url
                return replace(node, text=f"]({root}{url}{link[2] or ''}")
            return replace(node, text=typeset(node.text)) if isinstance(node, Text) else node

        passage = replace(self.source, document=replace(self.source.document, nodes=_mapped(nodes, move)))
        return render(passage, self.values, {}, self.site).markdown.strip()

    def _shown(self, block: Block) -> str:
        return island(blocks.html(block, self.values.text(block), self.source) + self._figure(block))

    def _figure(self, block: Block) -> str:
        if not (picture := self.values.pictures.get(block.span.start)):
            return ""
        drawing = pictures.html(picture, self._write(block.parts, ""), self.host.root)
        title = next(target.title for target in self.source.document.targets if target.id == block.figure)
        return f"<figure>{drawing}<figcaption>{escape(typeset(title))}.</figcaption></figure>"


def _parts(nodes: Iterable[Node]) -> Iterator[Block | list[Node]]:
    """Sépare les blocs des passages de prose qui les entourent."""
    for is_block, run in groupby(nodes, lambda node: isinstance(node, Block)):
        together = list(run)
        if is_block:
            yield from (node for node in together if isinstance(node, Block))
        elif not all(isinstance(node, Text) and node.text.isspace() for node in together):
            yield together


def _mapped(nodes: Iterable[Node], change: Callable[[Node], Node]) -> tuple[Node, ...]:
    return tuple(
        replace(node, parts=_mapped(node.parts, change)) if isinstance(node, Claim) else change(node)
        for node in nodes
    )


def _as_tex(node: Node) -> Node:
    if not isinstance(node, Formula):
        return node
    dollars = "$$" if node.display else "$"
    return Verbatim(node.span, dollars + tex(node) + dollars)


def _shielded(html: str) -> str:
    """Écrit en entités ce que le Markdown de Jupyter lirait dans du HTML."""
    return html.translate({ord(sign): f"&#{ord(sign)};" for sign in "*_[]`$\\"})
