"""What runs inside Pyodide, tried natively."""

import random
import sys
from base64 import b64decode

import matplotlib
import pytest

from m11.site.pyodide import session


def run(code, *earlier, loadable=()):
    printed = []
    blocks = {f"bloc {rank}": block for rank, block in enumerate(earlier, start=1)}
    return {**session.run(code, blocks, loadable, printed.append), "text": "".join(printed)}


# `far` stands for a package that costs a download. Each letter is drawn among a few names.
OPENING = "import random\na, b, c, rng = [1], [2], [3], random.Random(0)\nf = lambda: 0"
FORMS = [
    *(
        "X = [N]",
        "X = Y",
        "X = Y + Z",
        "X += [N]",
        "X.append(N)",
        "X[0] = Y[-1]",
        "X = [Y.pop(), 0]; Y.append(N)",
    ),
    *(
        "f = lambda: X[0]",
        "def f(): return len(X)",
        "X = [f()]",
        "list.reverse(X)",
        "for X in (Y, Z): X[0] += 1",
    ),
    *("def g():\n    global X\n    X = [N]\ng()", "if X[0] > N: Y = [N]", "X = [rng.randrange(99)]"),
    *("_ = Path('n.txt').write_text(str(X))", "from math import *\nX = [floor(N / 2)]"),
    *("import far\n" + form for form in ("X = [far.total(Y)]", "X[0] = far.total(Y)", "print(far.total(X))")),
    *(
        "import far\n" + form
        for form in ("X.append(far.total(Y))", "d = far.total(X)\nY[0] = d", "far.draw(rng)")
    ),
    "def h(): return e\nimport far\ne = far.total(X)\nprint(h())\nY = [N]",
    "k = 1\nlist.insert(X, k, N)\nimport far\nk = far.total(Y)",
    "from far import total\nf = lambda: total(X)",
    "import far\n_ = Path('n.txt').write_text(str(far.total(X)))",
]
ENDINGS = [
    "print(X)",
    "print(f())",
    "X = [N]\nprint(X, f())",
    "print(rng.random())",
    "print(Path('n.txt').read_text())",
]


def test_generated_pages_print_what_plain_python_prints(tmp_path, monkeypatch, capsys):
    far = "total = sum\ndef draw(rng): rng.random()"
    (tmp_path / "far.py").write_text(far, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    rng, spared = random.Random(0), 0

    def drawn(forms):
        names = {**dict(zip("XYZ", rng.choices("abc", k=3), strict=True)), "N": str(rng.randrange(9))}
        return rng.choice(forms).translate(str.maketrans(names))

    for _ in range(400):
        earlier = [
            f"{OPENING}\nfrom pathlib import Path",
            *(drawn(FORMS) for _ in range(rng.randrange(1, 7))),
        ]
        last, namespace = drawn(ENDINGS), {}
        (tmp_path / "n.txt").write_text("rien")
        for block in [*earlier, last]:
            capsys.readouterr()
            exec(block, namespace)
        costly = sys.modules.pop("far", None)
        (tmp_path / "n.txt").write_text("rien")
        assert run(last, *earlier)["text"] == capsys.readouterr().out, "\n#\n".join([*earlier, last])
        if not sys.modules.pop("far", None) and costly:
            spared += 1
    assert spared > 40


def test_only_the_packages_that_are_needed_are_asked_for():
    first = "import math\nimport far\nx = far.solve()"
    assert run("math.floor(2.5)", first, loadable=["far"])["text"] == "2\n"
    assert run("x", first, loadable=["far", "other"])["missing"] == ["far"]
    assert run("__import__('far')", loadable=["far"])["missing"] == ["far"]
    assert "No module named 'far'" in run("import far")["error"]


def test_a_block_that_only_reads_costs_no_package_unless_it_may_draw():
    user = "import far\ny = far.use(x)"
    assert run("x", "x = 1", user, loadable=["far"])["text"] == "1\n"
    assert run("x", "import random\nx = random.Random(0)", user, loadable=["far"])["missing"] == ["far"]


def test_each_run_starts_afresh_and_shows_only_its_own_output():
    first = "a = 5; print('not here')"
    assert run("a *= 2; a", first)["text"] == run("a *= 2; a", first)["text"] == "10\n"


def test_the_checker_speaks_once_on_any_line():
    text = run("check(4, 623)\ncheck(4, 623)", "from m11.exercises import check")["text"]
    assert text == "Exercice 4 ✓ Juste !\n" * 2


def test_print_options_last_for_one_run():
    show = "np.array([1.234])"
    assert run(show, "import numpy as np", "np.set_printoptions(precision=1)")["text"] == "array([1.2])\n"
    assert run(show, "import numpy as np")["text"] == "array([1.234])\n"


@pytest.mark.parametrize("broken", ["a = (", "a = 1 / 0"])
def test_a_half_written_block_is_reported_and_stops_only_those_that_need_it(broken):
    text = run("b", broken, "b = 2\nraise SystemExit(2)")["text"]
    assert text.count("Un bloc précédent") == 1
    assert "bloc 1, ligne 1" in text
    assert text.endswith("\n2\n")
    assert "NameError" in run("a", broken)["error"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (
            "import json\njson.loads('?')",
            "ton bloc, ligne 2\u00a0:\n    json.loads('?')\njson.decoder.JSONDecodeError",
        ),
        ("def f(): f()\nf()", "RecursionError"),
        ("x = 1\nreturn x", "ton bloc, ligne 2"),
        ("raise SystemExit(3)", "SystemExit: 3"),
    ],
)
def test_a_traceback_is_short_and_speaks_of_the_page(code, words):
    error = run(code)["error"]
    assert words in error
    assert error.count("\n") <= 6
    assert ".py" not in error


def test_a_flood_of_output_is_cut():
    text = run("for k in range(100_000): print(k)")["text"]
    assert len(text) < session.OUTPUT_LIMIT + 100
    assert text.count("trop longue") == 1


def test_only_the_figures_of_the_block_itself_are_shown():
    matplotlib.use("agg")
    first = "import matplotlib.pyplot as plt\nx = [1, 2]\nplt.figure()"
    outcome = run("plt.figure(figsize=(1, 1))\nplt.plot(x)\nplt.show()", first)
    assert [b64decode(figure)[1:4] for figure in outcome["figures"]] == [b"PNG"]
    assert outcome["text"] == ""
