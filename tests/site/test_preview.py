import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

import pytest

SHOWN = '```python exec="1" source="above"\nfrom m11.word import WORD\nprint(WORD)\n```\n\n'


@pytest.mark.parametrize("options", [[], ["--dirty"]])
def test_preview_follows_edits_shows_faults_and_never_wedges(tiny, root, tmp_path, options):
    package = shutil.copytree(root / "m11", tmp_path / "m11", ignore=shutil.ignore_patterns("__pycache__"))
    (package / "word.py").write_text('WORD = "premier"\n', encoding="utf-8")
    tiny.configure("m11-reader: {package: m11}, m11-handout: {file: poly.html, pages: [autre/]}, ")
    tiny.page(SHOWN + "## A {#a}\n\n[La roue](PAQUET.whl)").write("autre.md", "# Autre\n\n[a](index.md#a)\n")
    config = tiny.config.read_text(encoding="utf-8") + "nav: [index.md, autre.md]\n"
    tiny.config.write_text(config, encoding="utf-8")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"

    def shows(text, page=""):
        for _ in range(600):
            with suppress(OSError, HTTPException), closing(HTTPConnection(address, timeout=30)) as server:
                server.request("GET", f"/{page}")
                got = server.getresponse()
                if text in (html := got.read().decode()) and got.status == 200:
                    return html
            time.sleep(0.1)
        pytest.fail(f"/{page} never shows {text}")

    command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-a", address, *options]
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    with subprocess.Popen(command, cwd=tiny.folder, env=environment, stderr=subprocess.PIPE) as server:
        try:
            shows("premier")
            (package / "word.py").write_text('WORD = "second"\n', encoding="utf-8")
            shows("second")
            sound = tiny.read()

            for word in ("Retouché", "Encore"):
                tiny.page(SHOWN + "{{ 1,7 = x }} " + word)
                assert "index.md:13: attendu « 1,7 » (±\u202f0,05), calculé 1,600" in shows(word)
            shows("autre.md:3: ancre morte", "autre/")

            os.utime(tiny.write("index.md", sound + "Restauré").folder / "docs/index.md", (1e9, 1e9))
            assert 'class="faults"' not in shows("Restauré") + shows("Autre", "autre/")

            tiny.write("autre.md", "# Autre\n\nSeule refaite.\n")  # the wheel changes under the home page
            assert 'class="faults"' not in shows("Seule refaite", "autre/") + shows("Restauré")

            assert "Seule refaite" in shows("Sommaire", "poly.html")
            tiny.write("autre.md", "# Autre\n\n![Image](absente.png)\n")  # the hand-out cannot embed it
            shows('class="faults"', "autre/")

            tiny.write("neuve.md", "# Neuve\n")
            shows("Neuve", "neuve/")
            tiny.config.write_text("plugins: [", encoding="utf-8")
            time.sleep(1.5)
            shows("Restauré")
        finally:
            server.terminate()
        assert server.communicate()[1].decode().count("docs/index.md:13: attendu") >= 2
