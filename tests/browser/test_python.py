"""The page's Python, in real Pyodide.

By default it is a local copy with numpy alone. With M11_TEST_PYODIDE=official, `every_block` runs
the whole course against the full distribution.
"""

import json
import os
import re
import sys
import threading

import pytest
from playwright.sync_api import expect

from m11.site.adapters import reader
from m11.site.publish import wheel

from . import replay, runtime
from .test_firefox import firefox  # noqa: F401

OFFICIAL = os.environ.get("M11_TEST_PYODIDE") == "official"
LESSON, EXERCISES = "cours/geometrie/", "pratique/exercices/"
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
                k: block for k, block in known.items() if not replay.heavy(block) and "/tp" not in address
            }
        if known:
            blocks = student.open(address)
            student.page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        for k in reversed(known):
            state, text = student.run(blocks.nth(k))
            assert state == "done", (address, blocks.nth(k).inner_text())
            assert known[k]["output"] in text, address
            assert "Un bloc précédent" not in text, address
            printed[address] = printed.get(address, "") + text
    assert {LESSON, "cours/adamw/"} <= printed.keys()
    assert "Pas encore tenté" in printed["pratique/exercices/"]
    assert "Juste" in printed["pratique/exercices/"]


def test_each_block_alone_passes_natively_with_the_packages_it_announces(articles, site, root, run, tmp_path):
    """M11_TEST_PYTHON names an interpreter with other versions, such as those of Pyodide's lock file."""
    groups = {}
    for address, article in articles.items():
        for block in replay.blocks(article) if "/tp" not in address else ():
            groups.setdefault(frozenset(replay.heavy(block)), []).append(block)
    assert len(groups) > 1
    replay.download_data(site, tmp_path)
    python = os.environ.get("M11_TEST_PYTHON", sys.executable)
    for known in groups.values():
        (tmp_path / "blocks.json").write_text(json.dumps(known), encoding="utf-8")
        settings = {"PYTHONPATH": str(root), "MPLBACKEND": "agg"}
        done = run(replay.__file__, "blocks.json", python=python, cwd=tmp_path, **settings)
        assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_the_notice_gives_what_is_left_to_download_and_the_counter_moves(student, mirror):
    numpy, seen = next(mirror.glob("numpy-*.whl")), threading.Event()

    def slowly(connection):
        connection.write(numpy.read_bytes()[:2_000_000])
        seen.wait(PATIENCE / 1000)
        connection.write(numpy.read_bytes()[2_000_000:])

    student.spoiled[numpy.name] = slowly
    blocks = student.open(EXERCISES)
    notices = {
        text: blocks.filter(has_text=text).locator(".download-notice")
        for text in ("import check", "support_count", "plot_path")
    }
    for notice, size in zip(notices.values(), (10, 28, 20), strict=True):
        expect(notice).to_contain_text(f"(≈ {size} Mo) depuis 127.0.0.1")
    student.start(blocks.first)
    status = blocks.first.get_by_role("status")
    expect(status).to_have_text("Téléchargement de numpy… 2,0 Mo", timeout=PATIENCE)
    seen.set()
    expect(notices["import check"]).to_be_hidden(timeout=PATIENCE)
    expect(notices["support_count"]).to_contain_text("Télécharge scipy et scikit-learn (≈ 18 Mo)")
    blocks.first.get_by_role("button", name="Modifier").click()
    blocks.first.get_by_role("textbox").fill("from scipy import optimize")
    expect(notices["import check"]).to_contain_text("Télécharge scipy (≈ 14 Mo)")


def test_a_result_says_which_code_made_it(student):
    blocks, page = student.open(EXERCISES), student.page
    data, starter = blocks.filter(has_text="penalties = ["), blocks.filter(has_text="zeros = ...")
    panel = starter.locator(".own-run")
    answer = "check(2, [sum(abs(z) <= price) for price in penalties])\nprint('fin')"
    assert student.run(starter, answer) == ("done", "Exercice 2 ✓ Juste !\nfin\n")
    expect(panel).to_contain_text("Avec ton code.")
    starter.get_by_role("textbox").fill("check(2, [0])")
    expect(panel.get_by_text("Juste")).to_be_hidden()
    expect(panel).to_contain_text("Le code a changé")
    starter.get_by_role("textbox").fill(answer)
    expect(panel.get_by_text("Juste")).to_be_visible()

    data.get_by_role("button", name="Modifier").click()
    data.get_by_role("textbox").fill("z, penalties = np.zeros(5), range(5)")
    expect(panel.get_by_text("Juste")).to_be_hidden()
    page.reload()
    assert "Pas encore" in student.run(starter)[1]
    panel.get_by_role("link", name="bloc").click()
    expect(data.get_by_role("textbox")).to_be_in_viewport()
    assert "ne peut pas lire le clavier" in student.run(starter, "input('λ ?')")[1]


def test_what_a_translator_rewrote_is_never_run(student, site):
    def translate(route):
        html = (site / LESSON / "index.html").read_text(encoding="utf-8")
        assert ">import<" in html
        route.fulfill(body=html.replace(">import<", ">importieren<"), content_type="text/html")

    student.page.route(student.base + LESSON, translate)
    student.page.add_init_script("Worker.prototype.postMessage = (request) => { self.sent = request; }")
    block = student.open(LESSON).first
    student.start(block)
    assert student.page.evaluate("sent.code").startswith("import numpy")
    assert (
        block.locator("textarea, pre").evaluate_all(
            "all => all.map((one) => (one.querySelector('code') ?? one).translate)"
        )
        == [False] * block.locator("textarea, pre").count()
    )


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


def test_a_runtime_that_fails_to_load_says_so_and_can_be_retried(student, mirror):
    block, button = student.open(LESSON).first, "Exécuter"
    expected = verified(block)
    numpy, binary = next(mirror.glob("numpy-*.whl")), (mirror / "pyodide.asm.wasm").read_bytes()
    faults = [
        ("pyodide.mjs", None),
        ("pyodide.asm.wasm", lambda connection: connection.write(binary[:100_000])),
        ("python_stdlib.zip", None),
        (numpy.name, numpy.read_bytes() + b"\0"),  # still a sound archive: only its hash tells
    ]
    for name, content in faults:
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


@pytest.mark.parametrize("lack", ["an instruction", "module workers", "WebAssembly"])
def test_a_browser_that_cannot_run_python_is_told_the_floor(student, lack):
    if lack == "an instruction":
        # A whole module, whose one function holds the opcode 0xff.
        student.spoiled["pyodide.asm.wasm"] = bytes.fromhex(
            "0061736d01000000010401600000030201000a05010300ff0b"
        )
    elif lack == "module workers":
        student.page.add_init_script("Worker = class extends Worker { constructor(url) { super(url); } }")
    else:
        student.page.add_init_script("delete self.WebAssembly")
    block = student.open(LESSON).first
    assert student.run(block)[0] == "error"
    expect(block.locator(".own-run")).to_contain_text("Safari 16.4")
    expect(block.locator(".own-run")).not_to_contain_text("téléchargement")


RUN_A_STARTER = """async () => {
    const until = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((wake) => setTimeout(wake, 100));
        return document.querySelector(selector);
    };
    (await until("[data-starter] .primary")).click();
    return (await until(".own-run[data-state]")).innerText;
}"""


def test_python_runs_in_firefox_too(student, firefox):  # noqa: F811
    firefox.send("browsingContext.navigate", url=student.base + EXERCISES, wait="complete", **firefox.tab)
    assert "Pas encore tenté" in firefox.call(RUN_A_STARTER)
