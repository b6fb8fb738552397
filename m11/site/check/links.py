"""Cherche les liens morts, et les appels à un autre hôte que celui d’un module déclaré."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Set
from urllib.parse import unquote, urlsplit

from m11.site.check.markup import Markup
from m11.site.model import Fault, Page, Settings, line_at


def exists(address: str, pages: Mapping[str, Markup]) -> bool:
    """Dit si `page/` ou `page/#ancre` mène quelque part."""
    url, _, anchor = address.partition("#")
    return url in pages and (not anchor or anchor in pages[url].ids)


def faults(page: Page, pages: Mapping[str, Markup], files: Set[str], settings: Settings) -> Iterator[Fault]:
    """Donne chaque adresse fautive de la page ; `files` nomme les autres fichiers du site."""
    for tag, address in pages[page.url].links:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            borrowed = tag == "img" and settings.cites(address)
            if tag != "a" and parts.scheme != "data" and not borrowed:
                yield Fault(_line_of(address, page), f"la page appelle un autre hôte : {address}")
            continue
        path = posixpath.normpath(posixpath.join(page.url, unquote(parts.path)))
        url = "" if path == "." else f"{path}/"
        if path not in files and not exists(f"{url}#{unquote(parts.fragment)}", pages):
            yield Fault(
                _line_of(address, page), f"{'ancre morte' if url in pages else 'lien mort'} : {address}"
            )


def _line_of(address: str, page: Page) -> int:
    """Retrouve dans la source la ligne d’un lien, que la construction a pu récrire."""
    path, _, anchor = unquote(address).partition("#")
    stem = re.escape(posixpath.basename(path.rstrip("/")))
    name = rf"(?:{stem}|index)(?:/|\.md)?" if stem.strip("\\.") else r"(?:[(\"]|index\.md)"
    found = re.search(
        name + re.escape(f"#{anchor}" if anchor else "") + r"(?=[)\s\"'>]|$)", page.document.source
    )
    return line_at(page.document.source, found.start()) if found else 0
