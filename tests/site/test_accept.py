"""`m11 accept` rewrites what follows from the code, and nothing that needs a judgement."""

import pytest

from m11.site.check.numbers import compare

FIGURE = """```python exec="1" figure="Un trait."
from matplotlib.figure import Figure
figure = Figure()
figure.gca().plot([1, x], label="a")
figure
```
/// figure-caption | #fig
**Titre.** {{ ?,?? = drawn["a"][1, 1] }}
///"""


def test_changed_input_is_accepted_then_builds(tiny):
    tiny.page("## A {#a}\n\n{{ 1,60 = x }}, $y = {{(1,6 ; −3,2)=x, -2 * x}}$, {{ ? = x / 3 }}\n\n" + FIGURE)
    assert tiny.m11("accept")[0] == 0
    tiny.write("index.md", "\ufeff" + tiny.read().replace("x = 1.6", "x = 2.5").replace("\n", "\r\n", 9))
    before = tiny.read()
    assert "figure #fig" in tiny.failure()
    assert tiny.read() == before

    code, output, _ = tiny.m11("accept", "docs/index.md")
    assert code == 0
    assert "docs/index.md:10: −3,2 → −5,0" in output
    assert "docs/index.figures/fig.txt" in output
    for old, new in [("1,60", "2,50"), ("(1,6 ; −3,2)", "(2,5 ; −5,0)"), ("0,533", "0,833")]:
        before = before.replace(old, new)
    assert tiny.read() == before
    assert tiny.read("adresses.txt").split() == ["/", "/#a", "/#fig"]
    tiny.build()
    assert not list(tiny.out.rglob("*.figures"))
    assert "0 changement" in tiny.m11("accept")[1]


def test_claims_bounds_and_exact_zeros_are_left_to_the_author(tiny):
    kept = "\n{{ petit ? x < 1 }}\nau plus {{ 1 >= x }}\n{{ 0 == x }}"
    code, _, errors = tiny.page("{{ 1,0 = x }}" + kept).m11("accept")
    assert tiny.read().endswith("{{ 1,6 = x }}" + kept + "\n")
    assert code == 1
    assert [line.split(":")[1] for line in errors.splitlines()[1:]] == ["9", "10", "11"]


def test_nothing_is_written_for_a_page_whose_code_failed(tiny):
    tiny.page("{{ 1,0 = x }}", "saine.md").page("{{ 1,0 = x }} {{ 1 = absent }}\n\n" + FIGURE)
    before = tiny.read()
    code, _, errors = tiny.m11("accept")
    assert code == 1
    assert errors.splitlines() == [
        "m11 : docs/index.md reste telle quelle. Corrige d’abord ceci :",
        "docs/index.md:8: NameError : name 'absent' is not defined",
    ]
    assert tiny.read() == before
    assert "1,6" in tiny.read("saine.md")
    assert sorted(path.name for path in (tiny.folder / "docs").iterdir()) == [
        "adresses.txt",
        "index.md",
        "saine.md",
    ]


def test_a_sign_that_changes_gets_its_parentheses(tiny):
    text = r"${{ A = -x }}^2$, $3\,{{ A = -x }}$, $y = {{ B = -x }}$" "\n$y {{ +1,6 = -x }}$"
    code, _, errors = tiny.page(text.replace("A", "1,6").replace("B", "1,6")).m11("accept")
    assert tiny.read().endswith(text.replace("A", "(−1,6)").replace("B", "−1,6") + "\n")
    assert code == 1
    assert [line.split(":")[1] for line in errors.splitlines()[1:]] == ["9"]


def test_only_its_own_references_are_removed_or_replaced(tiny):
    assert tiny.page(FIGURE).m11("accept")[0] == 0
    kept = {
        "notes.txt": "à revoir",
        "fig (1).txt": tiny.read("index.figures/fig.txt"),
        "autre.txt": "une idée",
    }
    for name, text in kept.items():
        tiny.write(f"index.figures/{name}", text)
    assert tiny.page("").m11("accept")[1].count("référence retirée") == 1
    code, _, errors = tiny.page(FIGURE.replace("#fig", "#autre")).m11("accept")
    assert code == 1
    assert "autre.txt: non récrit : m11 accept n’a pas écrit ce fichier" in errors
    folder = tiny.folder / "docs/index.figures"
    assert {file.name: file.read_text(encoding="utf-8") for file in folder.iterdir()} == kept


def test_a_read_only_page_is_named_and_the_others_are_accepted(tiny):
    before = tiny.page("{{ 1,0 = x }}", "suite.md").page("{{ 1,0 = x }}").read()
    (tiny.folder / "docs/index.md").chmod(0o444)
    code, _, errors = tiny.m11("accept")
    assert code == 1
    assert "index.md: non récrit : ce fichier est en lecture seule" in errors
    assert tiny.read() == before
    assert "{{ 1,6 = x }}" in tiny.read("suite.md")


def test_failed_write_leaves_the_page_whole(tiny, monkeypatch):
    def full_disk(path, data):
        path.write_text("à moitié", encoding="utf-8")
        raise OSError(28, "No space left on device")

    before = tiny.page("{{ 1,0 = x }}").read()
    monkeypatch.setattr("pathlib.Path.write_bytes", full_disk)
    assert tiny.m11("accept")[0] == 1
    assert tiny.read() == before
    assert not list(tiny.folder.rglob(".m11-*"))


@pytest.mark.parametrize(
    ("written", "operator", "value", "new"),
    [
        ("65 %", "=", 0.071, "7 %"),
        ("1,6e-5", "=", 0.00023, "2,3e-4"),
        ("+0,03", "=", -1234.5, "−1 234,50"),
        ("?", "=", 623, "623"),
        ("?", "=", 0.0012984, "0,00130"),
        ("?", "=", 3.5e-8, "3,50e-8"),
        ("?,? %", "=", 0.316, "31,6 %"),
        ("Trois", "=", 4, "Quatre"),
        ("0,5", "=", 0.75, "0,75"),
        ("0,5", "=", 0.74999999, "0,75"),
        ("0,25", "=", 0.004, "0,004"),
        ("0,8", "=", 0.06, "0,06"),
        ("2", "=", 2.6, "2,6"),
        ("12 %", "=", 0.001, "0,1 %"),
        ("?,??", "=", 0.004, "0,004"),
        ("0,25", "=", 0, "0,00"),
        ("0,25", "=", 3e-9, None),
        ("6", "==", 7.0, "7"),
        ("6", "==", 6.5, None),
        ("0,00", "==", 1.0, None),
        ("zéro", "=", 2, None),
        ("`a`", "=", "b", None),
    ],
)
def test_number_is_rewritten_with_the_digits_that_the_author_chose(written, operator, value, new):
    assert [fix.new for fix in compare(written, operator, (value,)).rewrites] == ([new] if new else [])
    assert not new or compare(new, operator, (value,)).passed
