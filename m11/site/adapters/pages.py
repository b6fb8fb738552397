"""Des fichiers de MkDocs à nos pages : lesquelles refaire, et dans quel ordre."""

import os
import re
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel

from m11.site import parse
from m11.site.addresses import Address
from m11.site.model import EmptyLink, Fault, Page, walk
from m11.site.render import listings

_MOVED = "---\nsearch: {exclude: true}\n---\n# Page déplacée\n"
_CITES_API, _IS_API = re.compile(r"\]\[\w+\.[\w.]+\]"), re.compile(r"(?m)^::: ")


def url(file: File) -> str:
    """L’adresse d’une page, depuis la racine du site."""
    return file.dest_uri.removesuffix("index.html")


def read(file: File) -> Page:
    """Lit une page. Celle qu’un autre plugin tire d’un fichier qui n’est pas du Markdown nous paraît vide."""
    try:
        document = parse.page(file.content_string if file.src_uri.endswith(".md") else "")
    except UnicodeDecodeError as error:
        fault = Fault(0, f"enregistre ce fichier en UTF-8 ({error.reason})")
        document = replace(parse.page(""), faults=(fault,))
        file.content_string = ""
    title = document.title or file.name
    if file.page and file.page.title:  # celui du menu
        title = file.page.title
    return Page(file.src_uri, url(file), title, document)


def add_moved(listed: Sequence[Address], files: Files, config: MkDocsConfig) -> None:
    """Crée une page à chaque adresse redirigée qui n’en a plus."""
    urls = set(map(url, files.documentation_pages()))
    for address in sorted({old.page for old in listed if old.moved} - urls):
        path = f"{address.removesuffix('/')}.md"
        files.append(File.generated(config, path, content=_MOVED, inclusion=InclusionLevel.NOT_IN_NAV))


def without_hidden(menu: Any, files: Files, shown: Callable[[InclusionLevel], bool]) -> Any:
    """Retire du menu les pages cachées : MkDocs y laisserait leur titre, et un lien mort."""
    if isinstance(menu, list):
        return [kept for entry in menu if (kept := without_hidden(entry, files, shown))]
    if isinstance(menu, dict):
        return {title: kept for title in menu if (kept := without_hidden(menu[title], files, shown))}
    file = files.get_file_from_path(menu)
    return None if file and not shown(file.inclusion) else menu


def glossary(path: str, files: Files) -> str:
    """L’adresse du glossaire, où le navigateur ira chercher les définitions."""
    if not (file := files.get_file_from_path(path)):
        raise PluginError(f"dans mkdocs.yml, le glossaire {path} n’est pas une page du site")
    return file.url


def chosen(pages: Sequence[Page], only: str | None) -> set[str]:
    """Les adresses à construire : toutes, ou celle de la page que désigne la fin d’un chemin."""
    if only is None:
        return {page.url for page in pages}
    name = "/" + Path(only).as_posix().removesuffix(".md").strip("/")
    stems = {page.url: "/" + page.path.removesuffix(".md") for page in pages}
    found = [page for page in pages if stems[page.url].endswith(name) or name.endswith(stems[page.url])]
    if len(found) != 1:
        names = ", ".join(page.path for page in found or pages)
        what = "plusieurs pages" if found else "une page inconnue"
        raise PluginError(f"« {only} » désigne {what} ; choisis parmi {names}")
    return _with_api(found, pages)


def outdated(pages: Sequence[Page], before: Mapping[str, Page]) -> set[str]:
    """Les adresses qu’un aperçu doit refaire. Le contenu décide, pas la date des fichiers."""
    changed = [page for page in pages if page != before[page.url]]
    renumbered = any(_numbering(page) != _numbering(before[page.url]) for page in changed)
    dependent = [page for page in pages if listings.shown_by(page) or (renumbered and _cites_a_number(page))]
    return _with_api([*changed, *dependent], pages)


def schedule(files: Files, pages: Mapping[File, Page], wanted: Set[str], sources: Mapping[str, Page]) -> None:
    """Fait lire à MkDocs les seules pages `wanted`, dans l’ordre où leurs calculs finiront.

    Une page tirée d’une autre, que donne `sources`, vient juste après elle. Les relevés viennent à la fin.
    """

    def turn(file: File) -> tuple[int, int, bool]:
        page = pages[file]
        effort = sources.get(page.url, page).document.effort
        if listings.shown_by(page):
            return 2, 0, False
        # D’abord les pages sans code, qui n’attendent rien ; puis les plus longues, lancées les premières.
        return 1 if effort else 0, -effort, page.url in sources

    for file in sorted(pages, key=turn):
        files.remove(file)
        files.append(file)
        # Sous --dirty, MkDocs saute une page dont le HTML est plus récent que la source.
        html = Path(file.abs_dest_path)
        if pages[file].url not in wanted:
            html.parent.mkdir(parents=True, exist_ok=True)
            html.touch()
        elif html.exists():
            os.utime(html, (0, 0))


def _with_api(wanted: Sequence[Page], pages: Sequence[Page]) -> set[str]:
    """Un renvoi `[texte][paquet.nom]` ne se résout que si la référence du paquet est construite aussi."""
    cited = any(_CITES_API.search(page.document.source) for page in wanted)
    return {page.url for page in pages if page in wanted or (cited and _IS_API.search(page.document.source))}


def _numbering(page: Page) -> list[tuple[str, int]]:
    return [(target.id, target.number) for target in page.document.targets]


def _cites_a_number(page: Page) -> bool:
    return any(isinstance(node, EmptyLink) for node in walk(page.document.nodes))
