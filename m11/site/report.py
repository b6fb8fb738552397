"""Ce que la construction retient d’une page : vérifications, fautes et cibles de liens."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Check:
    """Une valeur écrite dans la page, confrontée à la valeur calculée."""

    line: int
    anchor: str
    expression: str
    expected: str
    computed: str
    tolerance: str
    passed: bool


@dataclass(frozen=True, order=True)
class Fault:
    """Une raison de ne pas publier."""

    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


@dataclass(frozen=True)
class Target:
    """Un titre, une équation, un tableau ou une figure qu’un autre module peut citer."""

    id: str
    kind: str
    title: str
    line: int


@dataclass
class PageReport:
    """Le dossier d’une page : l’extension le remplit, l’outil de construction le lit.

    Attributes:
        file: Le fichier source, tel que les messages le nomment.
        url: L’adresse de la page, depuis la racine du site.
        first_line: La ligne du fichier où commence le Markdown, après un éventuel en-tête.
        inserts: Le HTML qui remplace chaque commentaire `<!-- insert: nom -->`.
    """

    file: str = "page"
    url: str = ""
    title: str = ""
    first_line: int = 1
    inserts: dict[str, str] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Le nom court de la page, celui de ses étiquettes."""
        return page_name(self.url)

    def fail(self, line: int, message: str) -> None:
        """Note une faute ; la construction continue, pour les donner toutes à la fois."""
        self.faults.append(Fault(self.file, line, message))


def page_name(url: str) -> str:
    """Abrège l’adresse d’une page : `cours/kkt/` donne `kkt`."""
    return PurePosixPath(url).name or "accueil"


def root_from(url: str) -> str:
    """Le chemin qui remonte d’une page à la racine du site."""
    return "../" * url.count("/")


def line_at(text: str, position: int, first_line: int = 1) -> int:
    """La ligne où tombe `position`, dans un texte qui commence à `first_line`."""
    return first_line + text.count("\n", 0, position)


def describe(faults: Iterable[Fault]) -> str:
    """Rédige le message d’échec : une faute par ligne, dans l’ordre des fichiers."""
    ordered = sorted(set(faults))
    return "\n".join([f"{count(len(ordered), 'faute')}, le site n’est pas publié :", *map(str, ordered)])


def count(number: int, *words: str) -> str:
    """Accorde des mots avec un nombre : « 2 vérifications réussies »."""
    return " ".join([str(number), *(word + "s" * (number > 1) for word in words)])
