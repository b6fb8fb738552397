"""D’un fichier de tableur aux tableaux `X` et `y`, ou à l’appel qui le lirait."""

from collections.abc import Iterable, Sequence
from typing import Literal

from m11.api.reading.attempt import Attempt
from m11.api.reading.cells import loosely, tidy
from m11.api.reading.doubts import Doubt, Options, TableError, ignoring, merged, written
from m11.api.reading.sheet import File, Spreadsheet, read_sheet
from m11.api.reading.table import Table
from m11.api.wording import quote, some
from m11.french import count

_BY_COLUMN = {"ignore", "keep", "categories"}


def list_columns(file: File) -> tuple[str, ...]:
    """Donne le nom des colonnes d’un fichier CSV, pour y choisir la cible de `read_table`.

    Args:
        file: Le chemin du fichier, ou son contenu en octets.

    Raises:
        TableError: Si le fichier ne contient pas de tableau.

    Examples:
        >>> import m11
        >>> m11.list_columns(b"Mon titre\\nusure;panne\\n2,5;non")
        ('usure', 'panne')
    """
    return tuple(column.name for column in read_sheet(file).columns if not column.empty)


def read_table(
    file: File,
    target: str | None = None,
    *,
    like: Table | None = None,
    ignore: Iterable[str] = (),
    keep: Iterable[str] = (),
    categories: Iterable[str] = (),
    skip_rows: Iterable[int] = (),
    skip_incomplete: bool = False,
    decimal: Literal[",", "."] | None = None,
) -> Table:
    """Lit un fichier CSV tel qu’un tableur, pandas ou R l’enregistre, jusqu’à 50 Mo.

    Le séparateur, l’encodage, un titre au-dessus de l’en-tête, la virgule décimale, les milliers et le
    signe € sont reconnus ; 12 % vaut 0,12. Une colonne de texte, ou de codes à zéro de tête comme `06`,
    devient une colonne de 0 et de 1 par catégorie : une seule pour deux catégories, aucune pour une seule.
    Une première colonne sans nom numérote les lignes : elle est écartée. La casse et les espaces en trop
    ne comptent ni dans les noms que tu donnes, ni dans les catégories.

    Args:
        file: Le chemin du fichier, ou son contenu en octets.
        target: Le nom de la colonne à prédire. Inutile avec `like`.
        like: Le tableau d’entraînement, pour lire de nouvelles lignes exactement comme lui. Ses colonnes
            sont retrouvées par leur nom, dans n’importe quel ordre ; les autres sont écartées.
        ignore: Les colonnes à écarter.
        keep: Les colonnes à garder même si elles ressemblent à un identifiant ou à des dates, ou mêlent
            texte et nombres. Dans une colonne de « x » et de cellules vides, le vide devient une réponse.
        categories: Les colonnes à lire comme des catégories, même si elles contiennent des nombres.
        skip_rows: Les lignes à écarter, numérotées comme dans le tableur.
        skip_incomplete: Si vrai, écarte les lignes où une cellule est vide, en erreur, `NA` ou `?`,
            pourvu qu’il en reste la moitié.
        decimal: Le séparateur décimal, si rien dans sa colonne ne dit ce que vaut `1,234`.

    Returns:
        `X`, `y` et `names`. Affiche-le pour vérifier la lecture.

    Raises:
        TableError: S’il faudrait deviner. Le message nomme chaque colonne en cause et sa ligne, puis
            l’appel qui lirait le fichier.

    Examples:
        >>> import m11
        >>> table = m11.read_table(b"usure;huile;panne\\n2,5;oui;Non\\n1 200;non;Oui", "panne")
        >>> table.names, table.X.tolist(), table.y.tolist()
        (('usure', 'huile = oui'), [[2.5, 1.0], [1200.0, 0.0]], ['non', 'oui'])
        >>> m11.read_table(b"huile;usure\\nnon;40", like=table).X.tolist()
        [[40.0, 0.0]]
    """
    if decimal not in (",", ".", None):
        raise ValueError(f'decimal doit valoir "," ou ".", pas {quote(decimal)}.')
    if not (isinstance(like, Table) or (like is None and target is not None)):
        raise ValueError("Nomme la colonne à prédire, ou donne à like le résultat d’un premier read_table.")
    sheet = read_sheet(file, like._codings if like else ())
    given: Options = {"ignore": ignore, "keep": keep, "categories": categories}
    given = {option: _find(sheet, names) for option, names in given.items()}
    name = like.target if like else _find(sheet, [str(target)])[0]
    if like and (any(given.values()) or loosely(target or name) != loosely(name)):
        raise ValueError("Avec like, c’est le premier tableau qui choisit la cible et les colonnes.")
    if name in given["ignore"]:
        raise TableError(f"La colonne {quote(name)} est la cible : elle ne peut pas être écartée.")
    given |= {"skip_rows": list(map(int, skip_rows)), "skip_incomplete": skip_incomplete, "decimal": decimal}

    # Un remède peut en appeler un autre : on les essaie, jusqu’à ce que le fichier se lise.
    doubts: list[Doubt] = []
    while True:
        options = _remedied(given, doubts)
        try:
            table = Attempt(sheet, name, options, like).table(needs_target=target is not None)
            break
        except TableError as error:
            found = [_allowed(doubt, name, like) for doubt in error.doubts]
        ignored = _remedied(given, found)["ignore"]
        doubts = [doubt for doubt in doubts if doubt.column not in ignored and doubt not in found] + found
        if _remedied(given, doubts) == options:
            raise TableError("\n".join(map(str, doubts)), doubts)
    if doubts:
        path = "fichier.csv" if isinstance(file, bytes) else str(file)
        arguments = f"{written(options, path)}, like=table" if like else written(options, path, name)
        kept = f"{count(len(table.X), 'ligne')} sur {len(sheet.rows)}"
        call = f"Cet appel lit le fichier, et garde {kept} :\nm11.read_table({arguments})"
        raise TableError("\n".join([*map(str, doubts), call]), doubts, options)
    return table


def _remedied(options: Options, doubts: list[Doubt]) -> Options:
    return merged(options, [doubt.remedies[0].options for doubt in doubts if doubt.remedies])


def _allowed(doubt: Doubt, target: str, like: Table | None) -> Doubt:
    """Retire les remèdes sans objet : on n’écarte pas la cible, et `like` fixe les colonnes."""
    if like:
        return doubt._replace(remedies=[r for r in doubt.remedies if _BY_COLUMN.isdisjoint(r.options)])
    return doubt._replace(remedies=[r for r in doubt.remedies if r != ignoring(target)])


def _find(sheet: Spreadsheet, wanted: Sequence[str]) -> list[str]:
    """Retrouve des colonnes par leur nom, sans tenir compte de la casse s’il n’est pas exact."""
    names = [column.name for column in sheet.columns]
    spellings = {loosely(name): name for name in names} | {name: name for name in names}
    found = []
    for name in [wanted] if isinstance(wanted, str) else map(str, wanted):
        match = spellings.get(tidy(name), spellings.get(loosely(name)))
        if not match:
            header = f"L’en-tête, ligne {sheet.header_row}, nomme {some(names, 30)}."
            raise TableError(f"Aucune colonne ne s’appelle {quote(name)}. {header}")
        found.append(match)
    return found
