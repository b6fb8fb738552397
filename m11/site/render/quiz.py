"""Le bloc `/// question` : un choix multiple dont chaque option s’explique, sans JavaScript."""

from xml.etree.ElementTree import Element, SubElement

from pymdownx.blocks.block import Block


class Question(Block):
    """Un énoncé, puis une liste de définitions : `[x] option` ou `[ ] option`, et son explication."""

    NAME = "question"
    ARGUMENT = True

    def on_create(self, parent: Element) -> Element:
        return SubElement(parent, "fieldset", {"class": "question", "id": self.argument})

    def on_end(self, block: Element) -> None:
        if [part.tag for part in block] != ["p", "dl"] or len(block[1]) % 2:
            return  # `parse` a déjà noté la faute, avec sa ligne
        statement, options = block
        statement.tag = "legend"
        block.remove(options)
        for rank, (option, why) in enumerate(zip(options[::2], options[1::2], strict=True), start=1):
            text = option.text or ""
            kind, verdict = ("right", "✓ Juste") if text.startswith("[x]") else ("wrong", "✗ Non")
            holder = SubElement(block, "div", {"class": kind, "aria-live": "polite"})
            name = f"{self.argument}.{rank}"
            SubElement(holder, "input", type="radio", name=self.argument, id=name)
            SubElement(SubElement(holder, "label", {"for": name}), "span").text = text[3:].strip()
            explanation = "".join(why.itertext()).strip()
            SubElement(holder, "p").text = f"**{verdict}.** {explanation}"
