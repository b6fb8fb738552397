"""Time the site as its users meet it, and print Markdown tables: building, previewing, reading.

Usage: .venv/bin/python tests/bench/course.py. It needs Chromium on PATH.
"""

import gzip
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
MKDOCS = [sys.executable, "-m", "mkdocs"]

# The least a site on this subject does: both paths by scikit-learn, with no figure and no check.
BARE_PAGE = """```python exec="1" source="above"
import numpy, scipy.optimize, m11
from sklearn.linear_model import LogisticRegression
data = m11.datasets.memory_regions()
for ratio in (1, 0):
    for C in numpy.geomspace(1e-3, 10, 41):
        model = LogisticRegression(C=C, l1_ratio=ratio, solver="saga", tol=1e-8, max_iter=9999)
        model.fit(data.Z_train, data.y_train)
```"""
BARE_CONFIG = """site_name: bare
theme: material
plugins: [search, markdown-exec]
markdown_extensions: [pymdownx.superfences]
"""
LAYOUT_SHIFT = """() => new Promise((done) => {
    const sum = (list) => done(list.getEntries().reduce((total, shift) => total + shift.value, 0));
    new PerformanceObserver(sum).observe({type: "layout-shift", buffered: true});
    setTimeout(() => done(0), 200);
})"""
REDRAW = """() => {
    const slider = document.querySelector(".explorer input"), start = performance.now();
    for (let k = 0; slider && k < 50; k++) {
        slider.value = (7 * k) % slider.max;
        slider.dispatchEvent(new Event("input", {bubbles: true}));
        slider.form.getBoundingClientRect();
    }
    return slider && (performance.now() - start) / 50;
}"""


def seconds(command, folder):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def peak_megabytes(command, folder):
    """The peak memory of a process and its descendants, counting shared libraries once (Linux's PSS)."""
    process, peak = psutil.Popen(command, cwd=folder), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            usages = [member.memory_full_info() for member in family]
            peak = max(peak, sum(getattr(usage, "pss", usage.rss) for usage in usages))
        time.sleep(0.02)
    return peak / 1e6


def time_commands(course, bare):
    build = [*MKDOCS, "build", "-q"]
    pairs = [(seconds(build, course), seconds(build, bare)) for _ in range(4)][1:]
    ours, ratio = statistics.median(a for a, _ in pairs), statistics.median(a / b for a, b in pairs)
    print("| Command | Figure |\n|---|---|")
    print(
        f"| mkdocs build | {ours:.1f} s, {ratio:.2f}× the bare site, {peak_megabytes(build, course):.0f} MB |"
    )
    importing = min(seconds([sys.executable, "-c", "import m11"], course) for _ in range(5))
    print(f"| import m11 | {importing:.2f} s |")
    for arguments in ("--help", "verify kkt", "verify chemin", "accept kkt", "accept"):
        command = [sys.executable, "-m", "m11", *arguments.split()]
        print(f"| m11 {arguments} | {min(seconds(command, course) for _ in range(3)):.2f} s |")


def time_ten_times(course, larger):
    """Build the course with nine more copies of each page that runs code."""
    shutil.copytree(course, larger, ignore=shutil.ignore_patterns("site"))
    for references in list((larger / "docs").rglob("*.figures")):
        for copy in (references.with_name(f"{references.stem}-copy{rank}.md") for rank in range(9)):
            shutil.copy(references.with_suffix(".md"), copy)
            shutil.copytree(references, copy.with_suffix(".figures"))
    for home in (larger / "docs").glob("index-copy*.md"):  # only the real home page links to the wheel
        home.unlink()
    (larger / "mkdocs.yml").write_text(f'INHERIT: {course / "mkdocs.yml"}\nnot_in_nav: "*"\n')
    build = [*MKDOCS, "build", "-q"]
    print(
        f"| ten times the course | {seconds(build, larger):.1f} s, {peak_megabytes(build, larger):.0f} MB |"
    )


@contextmanager
def previewing(course):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        host, port = probe.getsockname()
    command = [*MKDOCS, "serve", "--dirty", "-q", "-a", f"{host}:{port}"]
    with subprocess.Popen(command, cwd=course, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection((host, port)):
                    break
                time.sleep(0.2)
            yield f"http://{host}:{port}/"
        finally:
            server.terminate()


def time_lesson(browser, base, lesson):
    page, responses = browser.new_page(viewport={"width": 360, "height": 800}), []
    page.on("response", lambda response: responses.append(response))
    page.goto(f"{base}cours/{lesson.stem}/")
    page.wait_for_timeout(1000)
    weight = sum(len(gzip.compress(one.body())) for one in responses if "livereload" not in one.url)
    shift, redraw = page.evaluate(LAYOUT_SHIFT), page.evaluate(REDRAW)
    start = time.perf_counter()
    with page.expect_event("domcontentloaded"):
        lesson.write_text(lesson.read_text(encoding="utf-8") + "\nRetouche.\n", encoding="utf-8")
    page.get_by_text("Retouche.").wait_for()
    shown = time.perf_counter() - start
    drawn = f"{redraw:.1f} ms" if redraw else ""
    print(f"| {lesson.stem} | {weight / 1000:.0f} KB | {shift:.3f} | {drawn} | {shown:.1f} s |")
    page.close()


def main():
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    with tempfile.TemporaryDirectory() as folder:
        course, bare = Path(folder, "course"), Path(folder, "bare")
        shutil.copytree(ROOT / "docs", course / "docs")
        shutil.copy(ROOT / "mkdocs.yml", course)
        (bare / "docs").mkdir(parents=True)
        (bare / "docs/index.md").write_text(BARE_PAGE)
        (bare / "mkdocs.yml").write_text(BARE_CONFIG)
        time_commands(course, bare)
        time_ten_times(course, Path(folder, "larger"))
        print("\n| Lesson | Gzipped | Layout shift | Redraw | From save to browser |\n|---|---|---|---|---|")
        with previewing(course) as base, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for lesson in sorted((course / "docs/cours").glob("*.md")):
                time_lesson(browser, base, lesson)


if __name__ == "__main__":
    main()
