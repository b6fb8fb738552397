"""The page's Python, in real Pyodide.

By default it is a local copy with numpy alone. With M11_TEST_PYODIDE=official, `every_block` runs
the whole course against the full distribution.
"""

import json
import os
import re
import sys

import pytest
from playwright.sync_api import expect

from m11.site.adapters import reader
from m11.site.publish import wheel

from . import replay, runtime

OFFICIAL = os.environ.get("M11_TEST_PYODIDE") == "official"
LESSON = "cours/geometrie/"
PATIENCE = 180_000


@pytest.fixture(scope="module")
def mirror(root):
    return runtime.mirror(root / ".cache")


class Reader:
    """A phone, the site, and a runtime on another origin whose files can be `spoiled`."""

    def __init__(self, page, base, asked, spoiled):
        self.page, self.base, self.asked, self.spoiled = page, base, asked, spoiled
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))

    def open(self, address):
        self.page.goto(self.base + address)
        return self.page.locator("[data-runnable]")

    def start(self, block, code=None, button="Exécuter"):
        if code is not None:
            if (edit := block.get_by_role("button", name="Modifier")).count():
                edit.click()
            block.get_by_role("textbox").fill(code)
        block.get_by_role("button", name=button).click()

    def run(self, block, code=None, button="Exécuter"):
        self.start(block, code, button)
        panel = block.locator(".own-run[data-state]")
        panel.wait_for(timeout=PATIENCE)
        return panel.get_attribute("data-state"), panel.locator("pre").first.text_content()


@pytest.fixture
def student(chromium, site, mirror):
    spoiled, replaced = {}, {}
    with runtime.serving(mirror, spoiled) as (copy, asked), runtime.serving(site, replaced) as (base, _):
        replaced[reader.SETTINGS] = reader.settings(None if OFFICIAL else copy, wheel.address("m11"))
        page = chromium.new_page(viewport={"width": 360, "height": 800})
        yield (opened := Reader(page, base, asked, spoiled))
        page.context.close()
    assert opened.errors == []


def verified(block):
    return "".join(block.locator(".output").all_text_contents()).strip()


def test_every_block_prints_its_verified_output(student, articles):
    printed = {}
    for address, article in articles.items():
        known = dict(enumerate(replay.blocks(article)))
        # The notebook's page repeats the exercises: only the weekly run goes through it again.
        if not OFFICIAL:
            known = {
                k: block for k, block in known.items() if replay.is_light(block) and "/tp" not in address
            }
        if known:
            blocks = student.open(address)
            student.page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        for k in reversed(known):
            state, text = student.run(blocks.nth(k))
            assert state == "done", (address, blocks.nth(k).inner_text())
            assert known[k]["output"] in text, address
            printed[address] = printed.get(address, "") + text
    assert {LESSON, "cours/adamw/"} <= printed.keys()
    assert "Pas encore tenté" in printed["pratique/exercices/"]
    assert "Juste" in printed["pratique/exercices/"]


def test_each_block_alone_passes_natively(articles, site, root, run, tmp_path):
    """M11_TEST_PYTHON names an interpreter with other versions, such as those of Pyodide's lock file."""
    known = [block for article in articles.values() for block in replay.blocks(article)]
    assert known
    replay.download_data(site, tmp_path)
    (tmp_path / "blocks.json").write_text(json.dumps(known), encoding="utf-8")
    python = os.environ.get("M11_TEST_PYTHON", sys.executable)
    done = run(
        replay.__file__, "blocks.json", python=python, cwd=tmp_path, PYTHONPATH=str(root), MPLBACKEND="agg"
    )
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_a_reader_edits_runs_stops_a_loop_and_restores(student):
    block, page = student.open(LESSON).nth(1), student.page
    assert student.asked == []
    expect(block.get_by_role("button", name="Exécuter")).to_have_accessible_description(
        re.compile(r"Python.*Mo.*127\.0\.0\.1")
    )
    original = block.locator(".highlight").text_content().strip()

    markup = "<img src=x onerror=alert(1)>"
    state, text = student.run(
        block, f"import sys\nprint(sys.platform, '{markup}')\nraise ValueError('{markup}')"
    )
    assert (state, text.count(markup), block.locator("img").count()) == ("error", 3, 0)
    assert text.startswith("emscripten")
    assert "Ton exécution" in block.get_by_role("status").inner_text()
    assert [name for name in student.asked if name.endswith(".whl")] == []

    student.start(block, "while True:\n    print('encore')")
    expect(block.locator(".own-run")).to_contain_text("trop longue")
    assert student.run(block, button="Arrêter")[0] == "stopped"
    block.get_by_role("button", name="Rétablir").click()
    assert block.locator(".highlight").inner_text().strip() == original
    assert student.run(block) == ("done", verified(block) + "\n")
    assert [name.split("-")[0] for name in student.asked if name.endswith(".whl")] == ["numpy"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_edits_survive_a_reload_and_the_keyboard_can_leave(student):
    block, page = student.open(LESSON).first, student.page
    block.get_by_role("button", name="Modifier").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("if x:\ny")
    page.keyboard.press("Tab")
    expect(block.get_by_role("button", name="Exécuter")).to_be_focused()
    page.reload()
    expect(page.locator("[data-runnable]").get_by_role("textbox")).to_have_value("if x:\n    y")
    block.get_by_role("button", name="Rétablir").click()
    page.reload()
    expect(block.get_by_role("button", name="Modifier")).to_be_visible()


def test_a_runtime_that_fails_to_load_says_so_and_can_be_retried(student, mirror):
    block, button = student.open(LESSON).first, "Exécuter"
    expected = verified(block)
    faults = {
        "pyodide.mjs": None,
        "pyodide.asm.wasm": (mirror / "pyodide.asm.wasm").read_bytes()[:100_000],
        "python_stdlib.zip": None,
        next(mirror.glob("numpy-*.whl")).name: None,
    }
    for name, content in faults.items():
        student.spoiled.clear()
        student.spoiled[name] = content
        assert student.run(block, button=button)[0] == "error", name
        expect(block.get_by_role("status")).to_contain_text("a échoué")
        expect(block).to_contain_text(f"python -m pip install {student.base}{wheel.address('m11')}")
        expect(block.locator(".output")).to_be_visible()
        button = "Réessayer"
    student.spoiled.clear()
    student.errors.clear()  # Pyodide leaves its own rejections unhandled
    assert student.run(block, button=button) == ("done", expected + "\n")
