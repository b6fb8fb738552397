"""Cherche dans le HTML des pages les liens morts et les appels à un autre hôte."""

import posixpath
import re
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from html import unescape
from urllib.parse import unquote, urlsplit

from m11.site.report import line_at, root_from

_TAG = re.compile(
    r"<(a|img|script|link|iframe|source|video|audio|embed)\s[^>]*?\b(?:href|src)=([\"'])(.*?)\2"
)
_ID = re.compile(r' id="([^"]+)"[^<>]*>')


@dataclass(frozen=True)
class Wiring:
    """Les ancres qu’offre une page, et les adresses qu’elle cite avec la balise qui les porte."""

    anchors: frozenset[str]
    references: tuple[tuple[str, str], ...]


def read(html: str, url: str) -> Wiring:
    """Relève les ancres et les liens de la page `url`, scripts de ses explorateurs compris."""
    references = [(tag, unescape(address)) for tag, _, address in _TAG.findall(html)]
    for name in re.findall(r' data-explorer="([^"]+)"', html):
        references.append(("script", f"{root_from(url)}assets/explorers/{name}.js"))
    return Wiring(frozenset(_ID.findall(html)), tuple(references))


def exists(address: str, pages: Mapping[str, Wiring]) -> bool:
    """Dit si `page/` ou `page/#ancre` mène quelque part."""
    url, _, anchor = address.partition("#")
    return url in pages and (not anchor or anchor in pages[url].anchors)


def broken(url: str, pages: Mapping[str, Wiring], assets: Set[str]) -> Iterator[tuple[str, str]]:
    """Donne chaque adresse fautive de la page `url`, avec la raison."""
    for tag, address in pages[url].references:
        parts = urlsplit(address)
        if parts.scheme or parts.netloc:
            if tag != "a" and parts.scheme != "data":
                yield address, f"la page appelle un autre hôte : {address}"
            continue
        path = posixpath.normpath(posixpath.join(url, unquote(parts.path)))
        page = "" if path == "." else f"{path}/"
        if path not in assets and not exists(f"{page}#{unquote(parts.fragment)}", pages):
            yield address, f"{'ancre morte' if page in pages else 'lien mort'} : {address}"


def line_of(address: str, source: str) -> int:
    """Retrouve dans la source la ligne d’un lien, que la construction a pu réécrire."""
    path, _, anchor = unquote(address).partition("#")
    stem = re.escape(posixpath.basename(path.rstrip("/")))
    page = rf"(?:{stem}|index)(?:/|\.md)?" if stem.strip("\\.") else r"(?:[(\"]|index\.md)"
    found = re.search(page + re.escape(f"#{anchor}" if anchor else "") + r"(?=[)\s\"'>]|$)", source)
    return line_at(source, found.start()) if found else 0
