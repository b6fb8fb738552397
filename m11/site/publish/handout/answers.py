"""Sur papier, une réponse ne suit pas sa question : elle attend à la fin du polycopié."""

from copy import deepcopy
from string import ascii_uppercase
from xml.etree.ElementTree import Element, SubElement

from m11.site import tree
from m11.site.publish.handout.chapter import Chapter


def take_folded(chapter: Chapter, kind: str, word: str) -> list[Element]:
    """Retire les encadrés repliés `kind`, et les renvoie sous le titre de leur exercice.

    Il reste à leur place un lien, dont le texte est `word`.
    """
    taken, heading = [], Element("h2")
    parents = {child: parent for parent in chapter.content.iter() for child in parent}
    for element in list(chapter.content.iter()):
        if element.tag in ("h1", "h2"):
            heading = element
        elif element.tag == "details" and element.get("class") == kind:
            rank = list(parents[element]).index(element)
            place = f"{heading.get('id')}-{kind}-{rank}"
            parents[element][rank] = _link(f"/{chapter.url}#{place}", word)
            title = Element("h2", id=place)
            back = SubElement(title, "a", href=f"/{chapter.url}#{heading.get('id')}")
            back.text = heading.text
            back.extend(map(deepcopy, heading))
            taken += [title, *element[1:]]
    return taken


def take_quiz(chapter: Chapter) -> list[Element]:
    """Numérote les questions et leurs options, puis retire les explications, qui font le corrigé."""
    taken = []
    for number, question in enumerate(tree.having(chapter.content, "question"), start=1):
        name, (statement, *options) = question.attrib["id"], question
        title = Element("h2", id=f"{name}-corrige")
        SubElement(title, "a", href=f"/{chapter.url}#{name}").text = f"Question {number}"
        choices, reasons = Element("ol", type="A"), Element("ol", type="A")
        for letter, option in zip(ascii_uppercase, options, strict=False):
            SubElement(choices, "li").extend(option.findall("label/span"))
            SubElement(reasons, "li").extend(option.findall("p"))
            if option.get("class") == "right":
                title[0].tail = f"\u00a0: réponse {letter}"
        statement.text = f"{number}. {statement.text or ''}"
        question[:] = [statement, choices, _link(f"/{chapter.url}#{name}-corrige", "Réponse")]
        taken += [title, reasons]
    return taken


def _link(address: str, text: str) -> Element:
    link = Element("a", {"class": "to-answer", "href": address})
    link.text = text
    return link
