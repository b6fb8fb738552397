"""Les étiquettes `m11-…` par lesquelles un autre module cite une page ou une de ses cibles."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from markdown import markdown

from m11.site.addresses import Address
from m11.site.model import Page, page_name


@dataclass(frozen=True)
class Label:
    """Une entrée de `objects.inv`."""

    name: str
    address: str
    title: str
    kind: str


def of(page: Page, module: str) -> Iterator[Label]:
    """Donne l’étiquette d’une page, puis celles de ses cibles."""
    yield Label(_name(page.url, module), page.url, _plain(page.title), "page")
    for target in page.document.targets:
        address = f"{page.url}#{target.id}"
        yield Label(_name(address, module), address, _plain(target.title), target.kind)


def with_former_names(current: Iterable[Label], listed: Iterable[Address], module: str) -> list[Label]:
    """Ajoute les étiquettes des adresses redirigées : les liens déjà écrits se résolvent toujours."""
    by_address = {label.address: label for label in current}
    former = [
        Label(_name(old.published, module), new.address, new.title, new.kind)
        for old in listed
        if old.moved and (new := by_address.get(old.current))
    ]
    return [*former, *by_address.values()]


def _plain(title: str) -> str:
    """Le texte d’un titre tel qu’il se lit, sans son Markdown."""
    if not re.search(r"[`*_[<&\\]", title):
        return title
    html = markdown("# " + re.sub(r"\[([^]]*)\]\[[^]]*\]", r"\1", title))
    return unescape(re.sub(r"<[^>]*>", "", html))


def _name(address: str, module: str) -> str:
    url, _, anchor = address.partition("#")
    return "-".join(filter(None, [module.lower(), page_name(url), anchor]))
