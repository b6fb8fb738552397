"""The list of checks, as its reader sees it."""

import json

from bs4 import BeautifulSoup

PAGE = """Il vaut {{ 1,6 = x }}.

```python exec="1"
def double(value):  # <b>caché</b>
    return 2 * value
```

## Le *double* {#double}

{{ [Il](#double) fait $y = {{ 3,2 = double(x) }}$, soit $p = {{ 50 % = x / 3.2 }}$ ? x<double(x) }}.
"""


def test_checks_are_placed_by_section_with_the_hidden_code(tiny):
    tiny.page(PAGE).write("releve.md", "# Relevé\n\n<!-- insert: verification -->\n").build()
    *sections, hidden = BeautifulSoup(tiny.html("releve"), "html.parser").select("article details")
    assert [(one.summary.text, [item.text for item in one("li")]) for one in sections] == [
        ("Introduction 1 vérification", ["«\xa01,6\xa0» x donne 1,600 tolérance\xa0: ±\u202f0,05"]),
        (
            "Le double 3 vérifications",
            [
                "«\xa0Il fait y=3,2, soit p=50%\xa0» x<double(x) donne vrai",
                "«\xa03,2\xa0» double(x) donne 3,200 tolérance\xa0: ±\u202f0,05",
                "«\xa050\u202f%\xa0» x / 3.2 donne 50,00\u202f% tolérance\xa0: ±\u202f0,5\u202f%",
            ],
        ),
    ]
    assert hidden.code.text == "def double(value):  # <b>caché</b>\n    return 2 * value"
    data = json.loads((tiny.out / "verification.json").read_text(encoding="utf-8"))
    assert [check["kind"] for check in data["checks"]] == ["number", "claim", "number", "number"]
    assert [(one["name"], one["doc"], one["code"]) for one in data["functions"]] == [
        ("double", None, hidden.code.text)
    ]
    assert 'href="releve/#page-accueil"' in tiny.html()


def test_only_a_checked_page_has_the_switch(tiny):
    tiny.write("prose.md", "# Prose\n").build()
    assert ['role="switch"' in tiny.html(address) for address in ("", "prose")] == [True, False]


def test_a_missing_glossary_is_named(tiny):
    tiny.configure(options="glossary: mots.md,").page("Un mot.", "cours/a.md")
    assert "le glossaire mots.md n’est pas une page du site" in tiny.failure()
