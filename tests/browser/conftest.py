"""A real Chromium, reading the built course under a sub-path."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

CHROMIUM = ("chromium", "google-chrome", "chromium-browser", "chrome", "Google Chrome")
# Windows and macOS do not put browsers on PATH.
BROWSER_FOLDERS = [
    r"C:\Program Files\Google\Chrome\Application",
    r"C:\Program Files\Mozilla Firefox",
    "/Applications/Google Chrome.app/Contents/MacOS",
    "/Applications/Firefox.app/Contents/MacOS",
]
IN_SIGHT = """(anchor) => {
    const target = document.getElementById(anchor), { left, top } = target.getBoundingClientRect();
    const uncovered = document.elementFromPoint(left + 2, top + 2)?.closest(".md-content");
    return !target.closest("details:not([open])") && uncovered && top < innerHeight / 2;
}"""


class Quiet(SimpleHTTPRequestHandler):
    # Windows takes this type from its registry, where it is often text/plain.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
    }

    def log_message(self, *_):
        pass


def program(*names):
    """The first of these programs to be installed. Without any, the test skips, or fails in CI."""
    folders = os.pathsep.join([*os.get_exec_path(), *BROWSER_FOLDERS])
    if found := next(filter(None, (shutil.which(name, path=folders) for name in names)), None):
        return found
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop(f"install {names[0]}, or put it on PATH")


@pytest.fixture(scope="package")
def chromium():
    found = program(*CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@contextmanager
def serving(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="package")
def base(site):
    with serving(site) as address:
        yield address


@pytest.fixture(scope="package")
def module(tmp_path_factory, run):
    """The address of the small module in `module/`, whose pages hold what the course may not."""
    folder = shutil.copytree(Path(__file__).with_name("module"), tmp_path_factory.mktemp("small") / "module")
    for command in ("accept", "build"):
        done = run("-m", "m11", command, cwd=folder)
        assert done.returncode == 0, done.stderr
    with serving(folder / "site") as address:
        yield address


@pytest.fixture
def read_module(chromium, module):
    with chromium.new_context() as context:

        def read(address, width=360):
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": 800})
            page.goto(module + address)
            return page

        yield read


def search(page, query):
    """Type in the theme's box. On a phone, wait until it has pinned the page behind it."""
    if page.viewport_size["width"] < 960:
        page.locator(".md-header__button[for=__search]").click()
        page.wait_for_selector("[data-md-scrolllock]", state="attached")
    page.locator(".md-search__input").fill(query)


def landed(page, anchor):
    """Once the theme's own delays have passed, the target is in the top half, and nothing hides it."""
    page.wait_for_timeout(400)
    page.wait_for_function(IN_SIGHT, arg=anchor, timeout=10_000)
    return page.url.endswith(f"#{anchor}")


@pytest.fixture
def visit(chromium, base):
    """Open a page on a phone; the test fails on a script error, a missing file or an outside request."""
    contexts, problems = [], []

    def gate(route):
        problems.append(route.request.url)
        route.abort()

    def visit(address, **options):
        contexts.append(chromium.new_context(**{"viewport": {"width": 360, "height": 800}, **options}))
        contexts[-1].route(lambda url: not url.startswith(base), gate)
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("response", lambda response: response.status >= 400 and problems.append(response.url))
        page.goto(base + address)
        if options.get("java_script_enabled", True):
            page.wait_for_function(
                "!document.querySelector('.controls:disabled, .answer:not([data-status])')"
            )
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []
