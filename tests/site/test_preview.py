import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest


@pytest.mark.parametrize("options", [[], ["--dirty"]])
def test_serve_shows_edits_to_pages_and_to_the_package(tiny, root, tmp_path, options):
    package = shutil.copytree(root / "m11", tmp_path / "m11", ignore=shutil.ignore_patterns("__pycache__"))
    (package / "word.py").write_text('WORD = "premier"\n')
    shown = '```python exec="1" source="above"\nfrom m11.word import WORD\nprint(WORD)\n```\n\n'
    tiny.page(shown)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def eventually_shows(text):
        for _ in range(600):
            with suppress(URLError), build_opener(ProxyHandler({})).open(f"http://{address}/") as response:
                if text in response.read().decode():
                    return True
            time.sleep(0.1)
        return False

    command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address, *options]
    with subprocess.Popen(
        command, cwd=tiny.folder, env={**os.environ, "PYTHONPATH": str(tmp_path)}
    ) as server:
        try:
            assert eventually_shows("premier")
            (package / "word.py").write_text('WORD = "second"\n')
            assert eventually_shows("second")
            tiny.page(shown + "Retouché.")
            assert eventually_shows("Retouché.")
        finally:
            server.terminate()
