"""Complète l’index de recherche pour qu’on y trouve un mot tapé sans ses accents."""

import json
import re
import unicodedata
from pathlib import Path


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
