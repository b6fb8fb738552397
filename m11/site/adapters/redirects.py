"""Les adresses déjà publiées, côté MkDocs : une page déplacée laisse une page qui renvoie à la nouvelle."""

from collections.abc import Iterable

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from m11.site.adapters import pages
from m11.site.addresses import Address

_STUB = "---\nsearch: {exclude: true}\n---\n# Page déplacée\n"


def add_pages(listed: Iterable[Address], files: Files, config: MkDocsConfig) -> None:
    """Crée une page à chaque adresse redirigée qui n’en a plus."""
    urls = set(map(pages.url, files.documentation_pages()))
    for url in sorted({old.page for old in listed if old.moved} - urls):
        path = f"{url.removesuffix('/')}.md"
        files.append(File.generated(config, path, content=_STUB, inclusion=InclusionLevel.NOT_IN_NAV))
