"""What a sound page becomes."""

import json

import numpy as np


def test_checks_are_listed_with_their_place(tiny):
    tiny.write("reference/verification.md", "# Relevé\n\n<!-- insert: verification -->\n")
    tiny.page("{{ 1,6 = x }} et {{ 0,5 : donnée }}, $y = {{ 3,2 = 2 * x }}$.").build()
    listed = json.loads((tiny.out / "verification.json").read_text(encoding="utf-8"))
    assert listed["versions"]["numpy"] == np.__version__
    assert [
        (c["url"], c["line"], c["expected"], c["computed"], c["tolerance"]) for c in listed["checks"]
    ] == [
        ("#v1", 8, "1,6", "1,600", "±\u202f0,05"),
        ("#v2", 8, "3,2", "3,200", "±\u202f0,05"),
    ]
    assert "<mn>3,2</mn>" in tiny.html()
    assert "2 vérifications réussies" in tiny.html()
    assert 'href="../../#v2"' in tiny.html("reference/verification")


def test_french_typography_spares_code(tiny):
    tiny.page("L'idée : « oui » ; vrai ? `a : 'b'`").build()
    assert (
        "L’idée\u00a0: «\u00a0oui\u00a0»\u202f; vrai\u202f? <code translate=\"no\">a : 'b'</code>"
        in tiny.html()
    )


def test_crlf_and_bom_change_nothing(tiny):
    tiny.page("## A {#a}\n\n$$\nx = {{ 1,6 = x }}\n$$").build()
    clean = tiny.html()
    source = (tiny.folder / "docs/index.md").read_text(encoding="utf-8")
    tiny.write("index.md", "\ufeff" + source.replace("\n", "\r\n"))
    tiny.build()
    assert tiny.html() == clean


def test_listing_writes_a_claim_as_its_page_does(tiny):
    tiny.write("releve.md", "# Relevé\n\n<!-- insert: verification -->\n")
    tiny.page("{{ en $ canadiens, $y = {{ 1,6 = x }}$ ? x > 1 }}").build()
    assert 'en $ canadiens, <span translate="no"><math><mi>y</mi><mo>=</mo><mn>1,6</mn></math>' in tiny.html(
        "releve"
    )
    assert "docs/index.md:8: TeX incorrect" in tiny.page(r"{{ $\lamda$ tient ? x > 1 }}").failure()
