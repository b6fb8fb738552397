"""Scripts and styles use nothing that MDN dates after Safari 16.4, or Chrome or Firefox 112."""

import re

import pytest

LATER = {
    ":has": r":has\(",
    "popover": r"(?i)popover",
    "@media (scripting)": r"\(scripting\b",
    "nested CSS": r"(?m)^\s*&",
    "newer CSS": r"light-dark\(|@scope|@starting-style|field-sizing|anchor-name|subgrid|\d(r?lh)\b",
    "ARIA properties": r"\baria[A-Z]\w+|\.role\s*=[^=]",
    "newer functions": r"\.(groupBy|withResolvers|fromAsync|canParse|checkVisibility)\(|AbortSignal\.any",
    "newer methods": r"\.(toSorted|toReversed|toSpliced|union|intersection|bytes|toHex|toBase64)\(",
    "iterator helpers": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|reduce|toArray)\(",
    "for await over a stream": r"for await",
}


@pytest.mark.parametrize("feature", LATER)
def test_feature_is_not_used(root, feature):
    folders = (root / "m11/site/assets", root / "m11/site/adapters", root / "docs/assets")
    files = [
        file for folder in folders for file in folder.rglob("*") if file.suffix in (".js", ".css", ".html")
    ]
    assert files
    users = [file.name for file in files if re.search(LATER[feature], file.read_text(encoding="utf-8"))]
    assert users == []
