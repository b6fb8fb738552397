"""A build depends on nothing around it, and leaves nothing behind."""

import subprocess
import sys
import time

import psutil
import pytest

from m11.site.run import pool, supervisor

FIGURE = """```python exec="1" figure="Un trait."
import matplotlib.pyplot as plt
plt.plot([1, 2], label="a")
plt.gcf()
```
/// figure-caption | #fig
**Titre.** {{ 2 = drawn["a"][1, 1] }}
///"""
ENDLESS = '```python exec="1"\nimport subprocess, sys\n{}\n```'
SLEEPER = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'])"


def test_nothing_passes_from_one_page_to_the_next(tiny):
    leaks = "secret = 1; np.random.seed(0); np.set_printoptions(precision=1); np.pi = 3"
    tiny.page(f'```python exec="1"\n{leaks}\n```', "a.md")
    seeded = "np.random.rand() == np.random.RandomState(0).rand()"
    sealed = f"[str(np.r_[x / 3]), np.pi > 3, {seeded}, 'secret' in globals()]"
    for name in "bcd":
        tiny.page(
            f"{{{{ rien ne fuit ? {sealed} == [str([round(x / 3, 8)]), True, False, False] }}}}", f"{name}.md"
        )
    assert "4 vérifications" in tiny.build()


def test_matplotlib_settings_and_a_cold_font_cache_change_nothing(tiny, run, tmp_path):
    assert tiny.page(FIGURE).m11("accept")[0] == 0
    tiny.build()
    clean = tiny.html()
    for folder in (tmp_path, tiny.folder):
        (folder / "matplotlibrc").write_text("lines.linewidth: 9\nfont.family: absente\n", encoding="utf-8")
    around = {"MPLCONFIGDIR": str(tmp_path), "MATPLOTLIBRC": str(tmp_path), "MPLBACKEND": "absent"}
    done = run("-m", "m11", "build", cwd=tiny.folder, MARKDOWN_EXEC_AUTO="python", **around)
    assert (done.returncode, done.stderr) == (0, "")
    assert tiny.html() == clean


@pytest.mark.parametrize(
    ("text", "line"), [(ENDLESS.format("while True: pass"), 8), ("\n{{ 1 = x + sum(range(10**15)) }}", 9)]
)
def test_endless_code_is_stopped_and_named(tiny, text, line):
    tiny.configure(options="timeout: 3,").page(text).write("saine.md", "# Saine\n")
    assert tiny.failure().splitlines()[1].startswith(f"docs/index.md:{line}: ce calcul dure plus de 3 s")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to catch")
@pytest.mark.parametrize(
    ("tool", "stop"), [("m11", "terminate"), ("mkdocs", "terminate"), ("mkdocs", "kill")]
)
def test_stopped_build_leaves_no_process_and_no_folder(tiny, tool, stop):
    tiny.page(ENDLESS.format(f"{SLEEPER}; open('prêt', 'w').close()\nwhile True: pass"))
    with psutil.Popen(
        [sys.executable, "-m", tool, "build"], cwd=tiny.folder, stderr=subprocess.DEVNULL
    ) as build:
        while not (tiny.folder / "prêt").exists():
            assert build.poll() is None
            time.sleep(0.05)
        family = build.children(recursive=True)
        getattr(build, stop)()
    assert len(family) >= 3
    assert all(one.status() == psutil.STATUS_ZOMBIE for one in psutil.wait_procs(family, timeout=3)[1])
    assert not list(tiny.folder.rglob(".m11-*"))


def test_a_page_that_dies_is_not_blamed_for_its_missing_anchors(tiny):
    tiny.page(FIGURE.replace("plt.gcf()", "import os; os._exit(1)") + "\n\n[a](#v1)")
    tiny.write("adresses.txt", "/#fig\n/#engendree\n")
    assert tiny.failure().splitlines()[1:] == ["docs/index.md:8: Python s’est arrêté net pendant ce calcul"]


def test_a_child_that_refuses_to_be_suspended_is_still_killed(monkeypatch):
    def refuse(process):
        raise psutil.AccessDenied(process.pid)

    monkeypatch.setattr(psutil.Process, "suspend", refuse)
    with subprocess.Popen([sys.executable, "-c", "import time; time.sleep(30)"]) as child:
        pool.kill_tree(child.pid)
    assert child.returncode != 0


def test_only_the_permitted_cores_are_counted(monkeypatch):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr(psutil.Process, "cpu_affinity", lambda _: [0, 5, 6], raising=False)
    assert supervisor.usable_cores() == 3
