"""La liste des adresses publiées : aucune ne disparaît sans redirection."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path


@dataclass(frozen=True)
class Address:
    """Une ligne de la liste : `page/#ancre`, ou `ancienne -> nouvelle`."""

    published: str
    current: str
    line: int

    @property
    def moved(self) -> bool:
        """Vrai pour une redirection."""
        return self.published != self.current

    @property
    def page(self) -> str:
        """La page de l’adresse publiée, sans son ancre."""
        return self.published.partition("#")[0]


def read(file: Path) -> list[Address]:
    """Lit la liste ; chaque adresse y part de la racine du site, notée `/`."""
    found = []
    for line, text in enumerate(file.read_text(encoding="utf-8-sig").splitlines(), start=1):
        if text.strip() and not text.startswith("#"):
            ends = [end.strip().removeprefix("/") for end in text.split("->")]
            found.append(Address(ends[0], ends[-1], line))
    # Une page redirigée emmène ses ancres.
    pages = {old.published: old.current.partition("#")[0] for old in found if old.moved}
    for rank, old in enumerate(found):
        page, mark, anchor = old.published.partition("#")
        if page in pages and not old.moved:
            found[rank] = replace(old, current=pages[page] + mark + anchor)
    return found


def forwarders(url: str, listed: Iterable[Address]) -> str:
    """Renvoie le HTML qui attend, sur la page `url`, le lecteur venu par une ancienne adresse."""
    html = ""
    for address in listed:
        if address.moved and address.page == url:
            old_anchor = address.published.partition("#")[2]
            page, mark, anchor = address.current.partition("#")
            href = f"{posixpath.relpath(f'/{page}', f'/{url}')}/{mark}{anchor}"
            identifier = f' id="{escape(old_anchor)}"' if old_anchor else ""
            link = f'<a href="{escape(href)}">Ce contenu a changé d’adresse.</a>'
            html += f'<p class="moved"{identifier} data-search-exclude>{link}</p>'
    return html
