"""Ce que les étapes se passent : les nœuds d’une page, leurs valeurs, puis le verdict."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Literal

from m11.site.picture import Picture


@dataclass(frozen=True)
class Span:
    """Une portion de la source. `start` identifie aussi le nœud dans sa page."""

    start: int
    end: int
    line: int


@dataclass(frozen=True)
class Text:
    """De la prose, ou du TeX dans une formule : tout nombre y est suspect."""

    span: Span
    text: str


@dataclass(frozen=True)
class Verbatim:
    """Ce qui passe tel quel à Markdown : du code, un commentaire, une adresse, une balise."""

    span: Span
    text: str


@dataclass(frozen=True)
class Unreadable:
    """Une portion mal écrite, et ce qu’on lui reproche."""

    span: Span
    reason: str


@dataclass(frozen=True)
class Datum:
    """`{{ 0,05 : donnée }}` : un nombre que rien ne calcule."""

    span: Span
    written: str


@dataclass(frozen=True)
class Number:
    """`{{ 1,6 = lam }}` ; `written` commence à la position `written_at` de la source."""

    span: Span
    written: str
    written_at: int
    operator: str
    expression: str


@dataclass(frozen=True)
class Claim:
    """`{{ le zéro tient ? abs(s) < 1 }}`."""

    span: Span
    parts: "tuple[Node, ...]"
    expression: str


@dataclass(frozen=True)
class Formula:
    """Du TeX et ses marques. Une équation numérotée a un `id` et un `title`."""

    span: Span
    parts: "tuple[Node, ...]"
    display: bool = False
    id: str = ""
    title: str = ""


@dataclass(frozen=True)
class Mention:
    """Un renvoi à un module du cours : « M4 », « partie 14 ». `link` est la cible du lien qui le contient."""

    span: Span
    text: str
    link: str


@dataclass(frozen=True)
class EmptyLink:
    """`[](page.md#eq-x)`, qui attend le numéro de sa cible."""

    span: Span
    address: str


@dataclass(frozen=True)
class Insert:
    """`<!-- insert: liens -->`, qui attend un relevé de tout le site."""

    span: Span
    name: str


@dataclass(frozen=True)
class Listing:
    """Un bloc de code montré sans être exécuté ; `is_output` dit qu’il pourrait passer pour un résultat."""

    span: Span
    markdown: str
    is_output: bool


@dataclass(frozen=True)
class Block:
    """Un bloc de Python à exécuter ; son code commence à la ligne qui suit `span.line`."""

    span: Span
    indent: str
    code: str
    options: Mapping[str, object]  # son en-tête, lu par le validateur de markdown-exec
    parts: "tuple[Node, ...]" = ()  # le texte de remplacement de sa figure
    figure: str = ""  # l’identifiant de sa légende
    caption_end: int = 0
    role: str = ""  # dans un exercice : starter, key ou solution

    @property
    def shown(self) -> bool:
        """Vrai si le lecteur voit le code."""
        return bool(self.options["source"])

    @property
    def prints_markdown(self) -> bool:
        """Vrai si ce qu’il affiche se fond dans la prose."""
        return not (self.shown or self.role or self.options["html"] or self.options["result"])

    @property
    def session(self) -> str:
        """Le nom de sa session ; par défaut, toute la page n’en fait qu’une."""
        return str(self.options["session"] or "page")

    def owns(self, marker: "Marker") -> bool:
        """Vrai si la marque est dans la légende de sa figure, ou dans son texte de remplacement."""
        return self.span.start < marker.span.start < self.caption_end


Marker = Number | Claim
Prose = Text | Verbatim | Unreadable | Datum | Marker | Formula | Mention | EmptyLink
Node = Prose | Insert | Listing | Block


def walk(nodes: Iterable[Node]) -> Iterator[Node]:
    """Parcourt des nœuds dans l’ordre du texte, chacun avant ceux qu’il contient."""
    for node in nodes:
        yield node
        if isinstance(node, Claim | Formula | Block):
            yield from walk(node.parts)


@dataclass(frozen=True)
class Rewrite:
    """Dans la source de la page, `old`, qui commence à `start`, doit devenir `new`."""

    start: int
    old: str
    new: str


@dataclass(frozen=True)
class Record:
    """Le fichier `path` doit contenir `text`."""

    path: Path
    text: str


@dataclass(frozen=True)
class Fault:
    """Une raison de ne pas publier."""

    line: int
    message: str
    file: str = ""
    fixes: tuple[Rewrite | Record, ...] = ()  # comment `m11 accept` la lèverait, s’il en a le droit
    anchor: str = ""  # celle de la marque ou de la figure en cause

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


@dataclass(frozen=True)
class Target:
    """Ce qu’un autre module peut citer ; `number` est son rang dans la page, parmi ses semblables."""

    id: str
    kind: Literal["section", "équation", "figure", "tableau", "terme"]
    title: str
    line: int
    number: int = 0


@dataclass(frozen=True)
class Document:
    """Une page lue. Dans `source`, les lignes finissent par un simple saut de ligne."""

    source: str
    title: str
    nodes: tuple[Node, ...]
    targets: tuple[Target, ...]
    faults: tuple[Fault, ...]

    @property
    def blocks(self) -> list[Block]:
        """Ses blocs à exécuter, dans l’ordre du texte."""
        return [node for node in self.nodes if isinstance(node, Block)]

    @property
    def effort(self) -> int:
        """La longueur de son code : faute de mieux, elle annonce la durée du calcul."""
        return sum(len(block.code) for block in self.blocks)

    @property
    def markers(self) -> dict[str, Marker]:
        """Ses marques à vérifier, par ancre et dans l’ordre du texte."""
        found = (node for node in walk(self.nodes) if isinstance(node, Marker))
        return {f"v{rank}": marker for rank, marker in enumerate(found, start=1)}

    def section_at(self, line: int) -> str:
        """L’identifiant du titre sous lequel tombe une ligne, s’il y en a un."""
        above = [target.id for target in self.targets if target.kind == "section" and target.line < line]
        return above[-1] if above else ""


Computed = bool | tuple[bool | int | float | str, ...]
"""La valeur d’une marque : un booléen seul, ou ses éléments mis à plat."""


@dataclass(frozen=True)
class Values:
    """Ce qu’a donné le code d’une page, rangé par position des nœuds."""

    outputs: dict[int, str] = field(default_factory=dict)
    results: dict[int, str] = field(default_factory=dict)  # la dernière ligne des blocs d’exercice
    pictures: dict[int, Picture] = field(default_factory=dict)
    computed: dict[int, Computed] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()

    def text(self, block: Block) -> str:
        """Ce qu’un bloc a affiché, suivi de son résultat."""
        return self.outputs.get(block.span.start, "") + self.results.get(block.span.start, "")


@dataclass(frozen=True)
class Check:
    """Une valeur écrite dans la page, ou une figure, confrontée à ce que le code calcule."""

    kind: Literal["number", "claim", "figure"]
    line: int
    anchor: str
    section: str
    expression: str
    expected: str
    computed: str
    tolerance: str
    passed: bool


@dataclass(frozen=True)
class Module:
    """Un autre module du cours."""

    topic: str
    url: str | None = None


@dataclass(frozen=True)
class Settings:
    """Les réglages du module que l’on construit ; le manuel les décrit, dans « Écrire une page »."""

    module: str
    modules: Mapping[str, Module]
    docs: Path
    timeout: float = 60
    expected_warnings: tuple[str, ...] = ()

    def file(self, path: str | Path) -> str:
        """Nomme dans un message un fichier du dossier des pages."""
        return (self.docs / path).relative_to(self.docs.parent).as_posix()

    def cites(self, target: str) -> bool:
        """Dit si une adresse ou une étiquette est celle d’un module déclaré."""
        homes = [f"{other.url.rstrip('/')}/" for other in self.modules.values() if other.url]
        return f"{target}/".startswith((*homes, *(f"{name.lower()}-" for name in self.modules)))


@dataclass(frozen=True)
class Page:
    """Une page dans son site : son fichier dans le dossier des pages, son adresse, son titre de menu."""

    path: str
    url: str
    title: str
    document: Document

    @property
    def name(self) -> str:
        """Son nom court, celui de ses étiquettes."""
        return page_name(self.url)

    @property
    def root(self) -> str:
        """Le chemin qui remonte à la racine du site."""
        return "../" * self.url.count("/")


@dataclass(frozen=True)
class PageResult:
    """Une page exécutée, vérifiée et mise en forme."""

    page: Page
    blockers: tuple[Fault, ...]  # celles de ses fautes qui ont empêché de la lire ou de l’exécuter en entier
    checks: tuple[Check, ...]
    faults: tuple[Fault, ...]
    markdown: str
    files: Mapping[str, str]  # ce qui se publie avec elle, par adresse


def page_name(url: str) -> str:
    """Abrège l’adresse d’une page : `cours/kkt/` donne `kkt`."""
    return PurePosixPath(url).name or "accueil"


def line_at(source: str, position: int) -> int:
    return 1 + source.count("\n", 0, position)
