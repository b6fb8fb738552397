"""Change une figure matplotlib en SVG léger et reproductible, dont la page règle couleurs et textes."""

import io
from contextlib import suppress
from xml.etree.ElementTree import Element, fromstring, tostring

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.text import Text

from m11.site.picture import Panel

FONT_SIZE = 13
"""La taille que vaut 1em dans un dessin, sur un téléphone."""

_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def draw(figure: Figure, salt: str) -> Panel:
    """Écrit la figure ; `salt` rend ses identifiants uniques dans la page."""
    texts = [text for axes in figure.axes for text in axes.texts]
    blocks = {f"lignes-{rank}": text for rank, text in enumerate(texts) if "\n" in text.get_text()}
    for gid, text in blocks.items():
        text.set_gid(gid)
    buffer = io.StringIO()
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": salt}):
        metadata = dict.fromkeys(("Date", "Creator", "Format", "Type"))
        figure.savefig(buffer, format="svg", transparent=True, metadata=metadata)
    root = fromstring(buffer.getvalue())
    width, height = figure.get_size_inches() * 72
    for element in root.iter():
        _simplify(element)
    if root.find(".//image") is not None:
        raise ValueError("la figure contient une image matricielle : trace-la en vectoriel")
    for marker in root.iterfind(".//defs/path"):
        # Sa couleur est aussi sur chaque <use>, où le thème peut la changer.
        marker.attrib.pop("stroke", None)
        marker.set("class", "m11-marker")
    for group in root.iter("g"):
        block = blocks.get(group.attrib.pop("id", ""))
        if block and block.get_rotation() == 0:
            _align(group, block, height)
    for element in root.iterfind(".//text[@font-size]"):
        _let_scale(element)
    content = "".join(tostring(element, encoding="unicode") for element in _flattened(root))
    return Panel(f'<g stroke-linejoin="round">{content}</g>', round(float(width), 1), round(float(height), 1))


def _simplify(element: Element) -> None:
    """Ôte les espaces de noms et les blancs, met le style en attributs et arrondit les coordonnées."""
    element.tag, element.tail = element.tag.rpartition("}")[2], None
    if element.tag not in ("text", "tspan") or len(element):
        element.text = None
    attributes = {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
    for rule in filter(str.strip, attributes.pop("style", "").split(";")):
        key, _, value = map(str.strip, rule.partition(":"))
        attributes[key] = value
    attributes.pop("font-family", None)
    if attributes.get("transform", "").startswith(("rotate(-0 ", "rotate(0 ")):
        del attributes["transform"]
    for key in attributes.keys() & {"d", "x", "y", "width", "height"}:
        attributes[key] = " ".join(map(_rounded, attributes[key].split()))
    element.attrib = attributes


def _rounded(word: str) -> str:
    with suppress(ValueError):
        return f"{round(float(word), 2):zg}"
    return word


def _align(group: Element, block: Text, height: float) -> None:
    """Accroche les lignes d’un texte à son point d’ancrage : matplotlib les fige selon sa propre police."""
    x, y = block.get_transform().transform(block.get_unitless_position())
    for line in group.findall("text[@font-size]"):
        baseline = float(line.attrib.pop("transform").removesuffix(")").split()[-1])
        drop = (baseline - (height - y)) / block.get_fontsize()
        line.attrib |= {"x": f"{x:.2f}", "y": f"{height - y:.2f}", "dy": f"{drop:.2f}em"}
        line.set("text-anchor", _ANCHORS[block.get_horizontalalignment()])


def _let_scale(text: Element) -> None:
    """Met la taille d’un texte en em, et le tient par sa mi-hauteur : il reste en place en rapetissant."""
    size = float(text.attrib["font-size"].removesuffix("px"))
    text.set("font-size", f"{size / FONT_SIZE:.3g}em")
    if "y" in text.attrib and "dy" not in text.attrib:
        text.attrib |= {"y": f"{float(text.attrib['y']) - 0.35 * size:.2f}", "dy": ".35em"}


def _flattened(parent: Element) -> list[Element]:
    """Renvoie les enfants, sans la feuille de style globale ni les groupes qui ne font rien."""
    children: list[Element] = []
    for child in parent:
        child[:] = _flattened(child)
        if child.tag == "g" and not child.attrib:
            children.extend(child)
        elif child.tag != "style" and (child.tag != "defs" or len(child)):
            children.append(child)
    return children
