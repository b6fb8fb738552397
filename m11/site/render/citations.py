"""Le relevé des liens : ce qu’un autre module colle pour citer chaque cible, ou pour montrer une figure."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from m11.site import labels
from m11.site.model import Page, PageResult
from m11.site.render.typography import typeset


def sections(
    results: Sequence[PageResult], here: Page, module: str, site: str
) -> Iterator[tuple[str, str, str]]:
    """Le titre, l’identifiant et le HTML de chaque section ; `site` est l’adresse publique du site."""
    for result in results:
        html = ""
        for label in labels.of(result.page, module):
            image = label.address.replace("#", "") + ".svg"
            html += _target(label, here.root, site, image if image in result.files else None)
        yield result.page.title, f"page-{result.page.name}", html


def _target(label: labels.Label, root: str, site: str, image: str | None) -> str:
    title = typeset(label.title)
    text = re.sub(r"[][*`$\\]|\b_|_\b", r"\\\g<0>", escape(title, quote=False))
    pastes = {
        "Adresse": site + label.address,
        "Markdown": f"[{text}]({site}{label.address})",
        "MkDocs": f"[{text}][{label.name}]",
        "Sphinx": f":external:ref:`{label.name}`",
    }
    links = f'<a href="{root}{label.address}">Y aller</a>'
    if image:
        pastes["Image"] = f"![{text}]({site}{image})"
        links += f' · <a href="{root}{image}">Ouvrir l’image SVG</a>'
    rows = "".join(f"{tool} <code>{escape(paste)}</code>" for tool, paste in pastes.items())
    summary = f"<summary>{escape(title)} <small>{label.kind}</small></summary>"
    return f'<details class="listing target">{summary}<p>{rows}</p>{links}</details>'
