"""A reader installs from the served site alone, then pastes what the real clipboard holds."""

import re
import sys
import sysconfig
import venv

from . import replay

CLIPBOARD = ["clipboard-read", "clipboard-write"]
FORGET = "globals().clear()\n"


def copied(page, button):
    page.evaluate("navigator.clipboard.writeText('')")
    button.dispatch_event("click")
    page.wait_for_function("navigator.clipboard.readText()")
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


def buttons(page, blocks):
    return page.locator(f"article :is({blocks}) + .code-tools button", has_text="Copier").all()


def paste(run, python, texts, folder):
    """Type each text, then one Enter, at a prompt; return what it printed and its errors."""
    script = "import subprocess, sys; subprocess.run([sys.executable, '-i'], stdin=open('typed'))"
    (folder / "typed").write_text("".join(f"{text}\n" for text in texts), encoding="utf-8")
    done = run("-c", script, python=python, cwd=folder, PYTHONUTF8="1", MPLBACKEND="agg")
    return done.stdout, re.findall(r"\w+Error\b.*", done.stderr)


def test_the_home_page_installs_a_package_that_runs_every_copied_block(
    visit, base, site, articles, tmp_path, run
):
    home = visit("", permissions=CLIPBOARD)
    line = copied(home, *buttons(home, ".language-sh"))
    assert line == "python -m pip install " + home.locator("article a[href$='.whl']").evaluate("a => a.href")
    assert base in line
    venv.create(tmp_path)
    paths = sysconfig.get_paths("venv", vars={"base": tmp_path, "platbase": tmp_path})
    python = tmp_path / paths["scripts"] / "python"
    # The dependencies are borrowed from this environment, so the test needs no network.
    (tmp_path / paths["purelib"] / "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    done = run(
        *line.split()[1:], "-I", "--no-deps", "--no-index", "--no-compile", python=python, cwd=tmp_path
    )
    assert done.returncode == 0, done.stderr
    done = run("-m", "m11", "verify", "cours/geometrie.md", python=python, cwd=tmp_path)
    assert done.returncode == 0, done.stderr

    replay.download_data(site, tmp_path)
    texts, outputs = ["import m11; print(m11.__file__)"], [str(tmp_path)]
    for address, article in articles.items():
        if article.select("[data-runnable]") and "/tp" not in address:  # it repeats the exercises
            home.goto(base + address)
            texts += [FORGET, *(copied(home, b) for b in buttons(home, "[data-runnable] > .highlight"))]
            outputs += [output.get_text() for output in article.select("[data-runnable] > .output")]
    home.goto(base + "reference/api/")
    examples = [copied(home, button) for button in buttons(home, ".language-pycon")]
    assert examples
    printed, errors = paste(run, python, texts + [FORGET + example for example in examples], tmp_path)
    assert errors == []
    # The prompt also echoes each bare expression, between the printed lines.
    assert [line for output in outputs for line in output.splitlines() if line not in printed] == []


AWKWARD = [
    "total = 0\nfor k in range(3):\n    total += k\n\n    total += 1\nprint(total)",
    "for k in range(2): print(k)\nprint('fin')",
    "if False:\n    pass\n\n# sinon :\nelse:\n    print('l’autre')  # c'est (lui",
    "def twice(f):\n    return lambda: 2 * f()\n@twice\n\ndef one():\n    return 1\nprint(one())",
    "def text():\n    return '''a\n\nb\n>>> c'''\n\n\nprint(text())",
    "for k in [\n1,\n\n2]:\n    print(k, \\\n')\\'')",
    "try:\n    1 / 0\nexcept ZeroDivisionError:\n    print('non')\n# fin",
]


def test_edited_code_prints_the_same_at_the_prompt_as_in_a_file(visit, tmp_path, run, capsys):
    page = visit("cours/geometrie/", permissions=CLIPBOARD)
    block = page.locator("[data-runnable]").first
    block.get_by_role("button", name="Modifier").click()
    texts = []
    for code in AWKWARD:
        block.get_by_role("textbox").fill(code)
        texts.append(copied(page, block.get_by_role("button", name="Copier")))
        exec(code, {})
    assert paste(run, sys.executable, texts, tmp_path) == (capsys.readouterr().out, [])


def test_a_copy_button_comes_with_the_page_and_waits_for_its_script(articles):
    blocks = [block for article in articles.values() for block in article.select("[data-runnable]")]
    assert {len(block.select(".highlight + .code-tools > button[disabled]")) for block in blocks} == {1}


def test_no_button_covers_code_on_a_phone(visit):
    page = visit("cours/seuillage/")
    gaps = page.locator("article .highlight:visible").evaluate_all(
        """all => all.flatMap((code) => [...code.parentElement.querySelectorAll(":scope > .highlight button"),
            ...code.nextElementSibling.querySelectorAll("button:not([hidden])")]
            .map((button) => button.getBoundingClientRect().top - code.getBoundingClientRect().bottom))"""
    )
    assert min(gaps) > -1
