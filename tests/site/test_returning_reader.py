"""A notebook downloaded once keeps installing what the site publishes today, with the real pip."""

import shlex
import sysconfig
import threading
import venv
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement

# Stands for IPython: it writes down each `%pip` line, which the test then runs.
KERNEL = """
import sys
def get_ipython():
    return sys.modules[__name__]
def run_line_magic(name, line):
    print("%" + name, line.format(**globals()))
"""
READ_PAGE = "import m11, pathlib; print((pathlib.Path(*m11.__path__) / 'sources/docs/index.md').read_text())"


@pytest.fixture
def served(tiny):
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tiny.out))
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.server_port}/"
    server.shutdown()
    server.server_close()


def test_old_notebooks_and_install_lines_follow_the_site(tiny, served, tmp_path, run):
    venv.create(tmp_path / "env")
    python = tmp_path / sysconfig.get_path("scripts", "venv", {"base": tmp_path / "env"}) / "python"
    (tmp_path / "m11").mkdir()

    def publish(word):
        tiny.page(word).build()

    def pip(*arguments):
        done = run("-m", "pip", "--python", python, *arguments, "--no-index", "--no-compile")
        assert done.returncode == 0, done.stderr

    def first_cell():
        done = run("-c", KERNEL + cell, python=python, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        lines = [shlex.split(line)[1:] for line in done.stdout.splitlines() if line.startswith("%pip")]
        if lines:
            pip(*lines[-1])
        return lines

    def installed():
        return run("-c", READ_PAGE, python=python, cwd=tmp_path).stdout.split()[-1]

    tiny.configure(
        "m11-reader: {package: m11}, ", "notebook: {exercises: index.md, page: tp.md, package: m11},"
    )
    tiny.write("tp.md", "# Carnet\n\n<!-- insert: carnet -->\n")
    publish("lundi")
    source = nbformat.read(tiny.out / "m11-tp.ipynb", as_version=4).cells[1].source
    cell = TransformerManager().transform_cell(source.replace("ADRESSE-DU-SITE/", served))
    needs, _ = first_cell()
    names = {Requirement(one).name for one in needs[1:] if not one.startswith("-")}
    assert {"numpy", "scikit-learn"} <= names and not names & {"m11", "mkdocs", "mini-racer"}
    assert (installed(), first_cell()) == ("lundi", [])
    assert "lance la ligne d’installation" in run("-P", "-m", "m11", "verify", python=python).stderr
    for word in ("mardi", "lundi"):  # there and back: the version goes up once, and down once
        publish(word)
        first_cell()
        assert installed() == word
    for word in ("jeudi", "vendredi"):
        publish(word)
        pip("install", "--no-deps", f"{served}paquet/m11-0.2.0-py3-none-any.whl")
        assert installed() == word
    [origin] = tmp_path.glob("env/**/m11-*/direct_url.json")
    origin.write_text('{"dir_info": {"editable": true}, "url": "file:///m11"}', encoding="ascii")
    assert first_cell() == []  # an author's checkout is never replaced
    origin.unlink()
    tiny.out.rename(tmp_path / "hors ligne")
    assert (first_cell(), installed()) == ([], "vendredi")
