"""What runs inside Pyodide, tried natively."""

import ast
from base64 import b64decode

import matplotlib
import pytest

from m11.site.pyodide import needs, session


def run(code, *earlier, loadable=()):
    printed = []
    blocks = [block if isinstance(block, dict) else {"code": block, "original": block} for block in earlier]
    return {**session.run(code, blocks, loadable, printed.append), "text": "".join(printed)}


@pytest.mark.parametrize(
    ("blocks", "ranks"),
    [
        (["a = 1", "b = 2", "c = a", "print(c)"], [0, 2]),
        (["a = 1", "a = 2", "print(a)"], [1]),
        (["a = 1", "a += 2", "print(a)"], [0, 1]),
        (["k = 9", "for k in (1, 2): print(k)"], []),
        (["k = 9", "print([k for k in (1, 2)])"], []),
        (["k = 9", "print([k + j for j in (1, 2)])"], [0]),
        (["w = [1]", "print(w)", "w[0] = 2", "print(w)"], [0, 1, 2]),
        (["w = [1, 2]", "def take(v): return v.pop()", "x = take(w)", "print(w)"], [0, 1, 2]),
        (["w = [1]", "v = w", "v += [2]", "print(w)"], [0, 1, 2]),
        (["w = [1, 2]\ndef take(): return w.pop()", "x = take()", "print(w)"], [0, 1]),
        (["from random import seed, random", "seed(0)", "x = random()", "print(random())"], [0, 1, 2]),
        (
            ["import numpy as np\nnp.random.seed(0)", "x = np.random.rand()", "print(np.random.rand())"],
            [0, 1],
        ),
        (["from math import sqrt", "sqrt(2)", "print(sqrt(4))"], [0]),
        (["import math", "math.sqrt(2)", "print(math.pi)"], [0]),
        (["from math import *", "print(pi)"], [0]),
        (["def f():\n    global z\n    z = 3\nf()", "print(z)"], [0]),
        (["w = [1, 2]", "last = w.pop()", "print(w)"], [0, 1]),
        (["w = [2, 1]", "list.sort(w)", "print(w)"], [0, 1]),
        (["def f(): return lam", "lam = 2", "other = 3", "print(f())"], [0, 1]),
        (["import random", "random.seed(0)", "print(random.random())"], [0, 1]),
        (["import math", "x = math.sqrt(2)", "print(math.pi)"], [0]),
    ],
)
def test_a_block_runs_only_what_it_needs_and_prints_as_if_all_had_run(blocks, ranks, capsys):
    *earlier, last = blocks
    assert list(needs.needed(list(map(ast.parse, earlier)), ast.parse(last))) == ranks
    namespace = {}
    for block in blocks:
        capsys.readouterr()
        exec(block, namespace)
    assert run(last, *earlier)["text"] == capsys.readouterr().out != ""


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


def test_each_run_starts_afresh_and_from_the_readers_version_of_earlier_blocks():
    edited = {"code": "a = 5; print('not here')", "original": "a = 1"}
    assert run("a *= 2; a", edited)["text"] == run("a *= 2; a", edited)["text"] == "10\n"


def test_print_options_last_for_one_run():
    show = "np.array([1.234])"
    assert run(show, "import numpy as np", "np.set_printoptions(precision=1)")["text"] == "array([1.2])\n"
    assert run(show, "import numpy as np")["text"] == "array([1.234])\n"


def test_a_half_written_block_stops_only_those_that_need_it():
    broken = {"code": "a = (", "original": "a = 1"}
    assert run("2", broken)["text"] == "2\n"
    assert run("a", broken)["error"].startswith("bloc 1 de la page, ligne 1")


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
