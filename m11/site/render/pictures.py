"""Le HTML d’une figure, et son fichier SVG. Tout y a déjà sa place : le script ne déplace rien."""

import posixpath
import textwrap
from html import escape
from math import ceil

from m11.site.picture import Control, Live, Panel, Picture
from m11.site.render.typography import typeset

_TALLEST_FIGURE, _GAP = 520, 12
# La largeur de la colonne sur un téléphone debout, puis couché ; les signes d’une ligne de message.
_UPRIGHT, _LYING, _LINE = 328, 588, 36


def html(picture: Picture, description: str, root: str) -> str:
    """Renvoie la figure ; `root` mène de la page à la racine du site."""
    panels = _panels(picture.panels, description)
    return _explorer(picture.live, panels, root) if picture.live else panels


def files(picture: Picture, description: str) -> dict[str, str]:
    """Renvoie, par suffixe, les fichiers publiés à côté de la page : la figure seule, sur fond blanc."""
    left, parts = _GAP, []
    for panel in picture.panels:
        top, _, _, margin = panel.margins or (0, 0, 0, 0)
        size = f'width="{panel.width:g}" height="{panel.height:g}"'
        parts.append(f'<svg x="{left + margin}" y="{_GAP + top}" {size} overflow="visible">{panel.svg}</svg>')
        left += round(_outer(panel)[0]) + _GAP
    height = round(max(_outer(panel)[1] for panel in picture.panels)) + 2 * _GAP
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{left}" height="{height}" '
        f'viewBox="0 0 {left} {height}" role="img" lang="fr" font-size="13" '
        'font-family="system-ui, Helvetica, Arial, sans-serif">'
        f"<title>{_text(description)}</title>"
        "<style>text{paint-order:stroke;stroke:#fff;stroke-width:3px;stroke-linejoin:round}</style>"
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>\n'
    )
    return {".svg": svg}


def _outer(panel: Panel) -> tuple[float, float]:
    top, right, bottom, left = panel.margins or (0, 0, 0, 0)
    return panel.width + left + right, panel.height + top + bottom


def _panels(panels: tuple[Panel, ...], description: str) -> str:
    widest = max(_outer(panel)[0] for panel in panels)
    narrowest = round(min(285, 0.87 * widest) if panels[0].margins else min(300, 0.92 * widest))

    def rows(column: int) -> int:
        per_row = (column + 8) // (narrowest + 8)
        return ceil(len(panels) / per_row)

    style = f"--narrowest:{narrowest}px;--upright:{rows(_UPRIGHT)};--lying:{rows(_LYING)}"
    return (
        f'<div class="panels" role="img" aria-label="{_text(description)}" style="{style}">'
        f"{''.join(map(_panel, panels))}</div>"
    )


def _panel(panel: Panel) -> str:
    if panel.margins is None:
        widest = max(panel.width, _TALLEST_FIGURE * panel.width / panel.height)
        svg = f'<svg viewBox="0 0 {panel.width:g} {panel.height:g}" aria-hidden="true">{panel.svg}</svg>'
        return f'<div class="fixed" style="max-width:{widest:.0f}px">{svg}</div>'
    top, right, bottom, left = panel.margins
    kind = "plot equal" if panel.equal else "plot"
    style = f"--margins:{top + bottom}px;--width:{panel.width};--height:{panel.height}"
    return (
        f'<div class="{kind}" style="padding:{top}px {right}px {bottom}px {left}px;{style}">'
        f'<div><svg aria-hidden="true">{panel.svg}</svg></div></div>'
    )


def _explorer(live: Live, scene: str, root: str) -> str:
    """Les curseurs d’abord : pictures.css garde le premier à l’écran, sous les `--lines` du message."""
    choices = [control for control in live.controls if isinstance(control.values[0], str)]
    sliders = [control for control in live.controls if control not in choices]
    controls = "".join([*map(_slider, sliders), *map(_choice, choices)])
    settings = "".join(f"<span>{_text(one.label)} <b>{_text(one.shown)}</b></span> " for one in live.controls)
    lines = len(textwrap.wrap(live.longest_message, _LINE))
    setting = live.setting.replace("<", "\\u003c")
    return (
        f'<form class="explorer" data-explorer="{escape(posixpath.join(root, live.script))}" '
        f'autocomplete="off" style="--lines:{lines}">{scene}<div class="console">'
        f'<div class="message" data-longest="{_text(live.longest_message)}">'
        f'<p role="status">{_text(live.message)}</p></div>'
        f'<fieldset class="controls" disabled>{controls}</fieldset></div>'
        f'<div class="settings">{settings}</div><dl>{live.readout}</dl><fieldset class="tools" disabled>'
        '<button type="reset">↺ Revenir à l’exemple</button>'
        '<button type="button" class="enlarge">Plein écran</button></fieldset>'
        f'<script type="application/json">{setting}</script></form>'
    )


def _slider(control: Control) -> str:
    bounds = f'min="0" max="{len(control.values) - 1}" value="{control.position}"'
    return (
        f'<label class="slider"><span>{_text(control.label)}</span><b aria-hidden="true">{control.shown}</b>'
        f'<input type="range" name="{escape(control.key)}" {bounds}></label>'
    )


def _choice(control: Control) -> str:
    buttons = ""
    for rank, option in enumerate(control.values):
        checked = " checked" if rank == control.position else ""
        radio = f'<input type="radio" name="{escape(control.key)}" value="{rank}"{checked}>'
        buttons += f"<label>{radio}{_text(str(option))}</label>"
    return f"<fieldset><legend>{_text(control.label)}</legend>{buttons}</fieldset>"


def _text(text: str) -> str:
    return escape(typeset(text))
