import json
import os
import sys
import time

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from nbclient import NotebookClient

from m11.exercises.checker import M11

JUPYTER = "mkdocs-jupyter: {include: [tp-corrige.ipynb], ignore: ['*.md'], cache: false}, "
NOTEBOOK = "notebook: {exercises: exercices.md, page: tp.md},"
EXERCISES = """# Exercices

```python exec="1" source="above"
def check(number, answer):
    return answer == 2 and "<b>bravo</b>"
```

## Le double {#ex-1}

Calcule $x_1 * {{ 2 = double }} * x_2$, soit {{ 1,5 : donnée }}
de plus qu’[ailleurs](index.md) ou qu’[ici](#ex-1).

```python exec="1" source="above" exercise="starter"
guess = ...
check(1, guess)
```

```python exec="1" exercise="key"
{"exercise": 1, "fields": ["<i>à 0,5 près"]}
```

??? solution "Solution"
    ```python exec="1" source="above" exercise="solution"
    double = 1 + 1
    print("deux")
    check(1, double)
    ```

    ```python exec="1" source="above" figure="Une droite."
    import matplotlib.pyplot as plt
    ax = plt.figure().add_subplot()
    ax.plot([0, 1], [0, double], label="droite")
    ax
    ```
    /// figure-caption | #fig-droite
    **La droite.** Elle monte à {{ 2 = drawn["droite"][-1, 1] }}.
    ///
"""


def with_notebook(tiny, exercises=EXERCISES, options=""):
    tiny.configure(JUPYTER, NOTEBOOK + options).write("tp.md", "# Carnet\n\n<!-- insert: carnet -->\n")
    return tiny.write("exercices.md", "\ufeff" + exercises.replace("\n", "\r\n"))


@pytest.fixture(scope="module")
def built(new_tiny):
    tiny = with_notebook(new_tiny())
    tiny.m11("accept")
    tiny.build()
    return tiny


def article(tiny, address):
    return BeautifulSoup(tiny.html(address), "html.parser").article


def test_both_notebooks_come_from_the_page(built):
    blank, solved = (
        nbformat.read(built.out / f"m11-tp{end}.ipynb", as_version=4) for end in ("", "-corrige")
    )
    statement = (
        "Calcule $x_1 * 2 * x_2$, soit 1,5\nde plus qu’[ailleurs](ADRESSE-DU-SITE/) "
        "ou qu’[ici](ADRESSE-DU-SITE/exercices/#ex-1)."
    )
    for notebook, starts in [(blank, ["def", "guess"]), (solved, ["def", "double", "import"])]:
        nbformat.validate(notebook)
        assert statement in [cell.source for cell in notebook.cells]
        assert [cell.source.split()[0] for cell in notebook.cells if cell.cell_type == "code"] == starts


def test_the_pages_show_the_outputs_as_text_with_formulas_and_figure(built):
    for address in ("tp", "tp-corrige"):
        page = article(built, address)
        assert "".join(output.get_text() for output in page.select(".output")).endswith("'<b>bravo</b>'")
        assert page.math.get_text() == "x1∗2∗x2"
        assert page.select_one("figure .panels")["aria-label"] == "Une droite."
        assert "../exercices/#ex-1" in [link["href"] for link in page.select("a")]
    assert article(built, "tp").select_one("#tp-1 ~ [data-starter] .highlight").get_text().startswith("guess")
    assert article(built, "exercices").select_one(".answer label").get_text() == "<i>à 0,5 près "


def test_the_users_jupyter_and_matplotlib_settings_change_nothing(built, run, tmp_path):
    for name, text in {
        "kernels/python3/kernel.json": json.dumps(
            {"argv": ["absent"], "display_name": "x", "language": "python"}
        ),
        "mkdocs_html/notebook.html.j2": "un autre gabarit",
        "jupyter_nbconvert_config.json": json.dumps({"ClearOutputPreprocessor": {"enabled": True}}),
        "matplotlibrc": "lines.linewidth: 9\nfont.size: 30",
    }.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    names = ("JUPYTER_PATH", "JUPYTER_CONFIG_DIR", "JUPYTER_CONFIG_PATH", "MATPLOTLIBRC")
    variables = {**dict.fromkeys(names, str(tmp_path)), "MPLBACKEND": "Agg"}
    done = run("-m", "m11", "build", "-f", built.config, "-d", tmp_path / "site", **variables)
    assert done.returncode == 0, done.stderr
    for name in ("tp/index.html", "tp-corrige/index.html", "m11-tp.ipynb", "m11-tp-corrige.ipynb"):
        assert (tmp_path / "site" / name).read_bytes() == (built.out / name).read_bytes()


def test_faults_in_an_exercise_are_caught_with_their_line(tiny):
    quiz = "# Quiz\n\n/// question | q\nOui ?\n\n[ ] {{ Oui ? x > 1 }}\n:   Si.\n\n[x] Non\n:   Non.\n///\n"
    sound = EXERCISES[: EXERCISES.index('    ```python exec="1" source="above" figure')]
    planted = {
        "wrong": (sound.replace("1 + 1", "1 + 2"), 23, "refuse cette solution"),
        "given": (sound.replace("guess = ...", "guess = 2"), 13, "donne déjà la réponse"),
        "leaning": (sound.replace("1 + 1", "2 if guess else 0"), 24, "NameError"),
        "unchecked": (sound.replace("    check(1, double)\n", ""), 23, "appel du correcteur"),
        "keyless": (sound.replace('"fields"', '"cases"'), 18, "la clé"),
        "typo": (sound.replace('"starter"', '"start"'), 13, "exercise vaut"),
        "quiz": (quiz, 3, "porte [x]"),
    }
    for name, (source, _, _) in planted.items():
        tiny.write(f"{name}.md", source)
    faults = tiny.failure().splitlines()
    for name, (_, line, cause) in planted.items():
        assert any(fault.startswith(f"docs/{name}.md:{line}: ") and cause in fault for fault in faults), name


def test_an_endless_cell_is_stopped_with_its_line(tiny):
    with_notebook(tiny, EXERCISES.replace("1 + 1", "max(iter(int, 1))"), "timeout: 1,")
    assert "docs/exercices.md:23: " in tiny.failure()


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_nothing_of_the_notebook_outlives_sigterm(tiny, tmp_path):
    endless = "open('ready', 'w').close(); max(iter(int, 1))"
    with_notebook(tiny, EXERCISES.replace("double = 1 + 1", endless))
    command = [sys.executable, "-m", "m11", "verify", "-f", tiny.config]
    with psutil.Popen(command, env={**os.environ, "TMPDIR": str(tmp_path)}) as build:
        while build.poll() is None and not (tiny.folder / "ready").exists():
            time.sleep(0.02)
        assert list(tmp_path.glob("m11-*/tp-corrige.ipynb"))
        family = build.children(recursive=True)
        build.terminate()
    assert not list(tmp_path.glob("*m11-*"))
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(family, timeout=0.5)[1])


def executed(site, name, folder):
    notebook = nbformat.read(site / "pratique" / name, as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": folder}}).execute()
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_a_real_kernel_gives_the_published_outputs(site, articles, tmp_path):
    install, *cells = executed(site, "m11-tp-corrige.ipynb", tmp_path)
    assert "tu gardes la version installée" in install.outputs[0].text  # this site has no address
    for cell, shown in zip(cells, articles["pratique/tp-corrige/"].select(".jp-CodeCell"), strict=True):
        assert shown.select_one(".highlight").get_text().strip() == cell.source
        if shown.figure:
            assert "image/png" in cell.outputs[-1].data
        else:
            texts = [output.get("text") or output.data["text/plain"] for output in cell.outputs]
            assert "".join(texts).strip() == "\n".join(one.get_text() for one in shown.select(".output"))


def test_the_blank_notebook_awaits_every_answer(site, tmp_path):
    cells = executed(site, "m11-tp.ipynb", tmp_path)
    assert [one for cell in cells for one in cell.outputs if "data" in one] == []
    replies = [one.text for cell in cells for one in cell.outputs if one.text.startswith("Exercice ")]
    assert [reply.partition(".")[0] for reply in replies] == [
        f"Exercice {n} … Pas encore tenté" for n in M11.keys
    ]
