"""A real Chromium, reading the built course under a sub-path."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="package")
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
    if not found:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("no Chromium on PATH: install one (Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture(scope="package")
def base(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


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
                "!document.querySelector('.explorer > svg:empty, .answer:not([data-status])')"
            )
        return page

    yield visit
    for context in contexts:
        context.close()
    assert problems == []
