"""Les étiquettes `m11-…` par lesquelles un autre module cite une page ou une de ses cibles."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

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
    yield Label(_name(page.url, module), page.url, page.title, "page")
    for target in page.document.targets:
        address = f"{page.url}#{target.id}"
        yield Label(_name(address, module), address, target.title, target.kind)


def with_former_names(current: Iterable[Label], listed: Iterable[Address], module: str) -> list[Label]:
    """Ajoute les étiquettes des adresses redirigées : les liens déjà écrits se résolvent toujours."""
    by_address = {label.address: label for label in current}
    former = [
        Label(_name(old.published, module), new.address, new.title, new.kind)
        for old in listed
        if old.moved and (new := by_address.get(old.current))
    ]
    return [*former, *by_address.values()]


def _name(address: str, module: str) -> str:
    url, _, anchor = address.partition("#")
    return "-".join(filter(None, [module.lower(), page_name(url), anchor]))
