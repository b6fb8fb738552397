"""Règle l’index de recherche : rien que du texte, et chaque mot aussi sans ses accents."""

import json
import re
import unicodedata
from pathlib import Path


def text_only(html: str) -> str:
    """Retire d’une page ses figures, ses formules et ses formulaires."""
    return re.sub(r"(?s)<(svg|math|form)\b.*?</\1>", "", html)


def add_plain_forms(file: Path) -> None:
    """Ajoute des champs invisibles où « régularisation » s’écrit « regularisation », et « L₁ », « L1 »."""
    index = json.loads(file.read_text(encoding="utf-8"))
    fields = index["config"]["fields"]
    for field in ("title", "text"):
        fields[f"plain_{field}"] = fields[field]
        for entry in index["docs"]:
            words = re.findall(r"\w+", entry[field])
            entry[f"plain_{field}"] = " ".join(_plain(word) for word in words if not word.isascii())
    file.write_text(json.dumps(index, ensure_ascii=False, separators=(",", ":")), encoding="utf-8")


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKD", word.replace("œ", "oe")).encode("ascii", "ignore").decode()
