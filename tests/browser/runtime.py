"""A local copy of Pyodide, made of what npm and PyPI offer: the runtime, numpy and pure Python."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import threading
from contextlib import contextmanager
from functools import partial
from http.server import ThreadingHTTPServer

from m11.site.adapters.reader import PYODIDE_VERSION

from .conftest import Quiet, program

PACKAGES = ("numpy", "charset-normalizer")
NUMPY = "2.6.0"  # PyPI has no WebAssembly wheel of the lock file's own version


def mirror(cache):
    """Fetch the copy into `cache` unless it is there, and return its folder."""
    folder = cache / f"pyodide-{PYODIDE_VERSION}"
    if not folder.exists():
        work = cache / "pyodide-download"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(parents=True)
        subprocess.run(
            [program("npm"), "pack", "--silent", f"pyodide@{PYODIDE_VERSION}"], cwd=work, check=True
        )
        with tarfile.open(next(work.glob("*.tgz"))) as archive:
            for member in archive:
                (work / member.name.removeprefix("package/")).write_bytes(archive.extractfile(member).read())
        _add_packages(work)
        work.rename(folder)
    return folder


def _add_packages(folder):
    file = folder / "pyodide-lock.json"
    lock = json.loads(file.read_bytes())
    info, packages = lock["info"], lock["packages"]
    target = ["--platform", f"pyemscripten_{info['abi_version']}_wasm32", "--python-version", info["python"]]
    wanted = [f"{name}=={NUMPY if name == 'numpy' else packages[name]['version']}" for name in PACKAGES]
    download = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--only-binary", ":all:"]
    subprocess.run([*download, *target, "-d", folder, *wanted], check=True)
    for name in PACKAGES:
        wheel = next(folder.glob(name.replace("-", "_") + "-*.whl"))
        packages[name] |= {"file_name": wheel.name, "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest()}
    file.write_text(json.dumps(lock), encoding="utf-8")


@contextmanager
def serving(folder, replaced):
    """Serve a folder to any origin; yield its address and the list of the files asked for.

    `replaced` maps a name to the bytes to send in its place, to None for a missing file, or to a function
    that is given the connection once the true file's headers are sent, and writes the body as it likes.
    """
    asked = []

    class Handler(Quiet):
        def do_GET(self):
            asked.append(name := self.path[1:])
            if name not in replaced:
                return super().do_GET()
            if callable(replaced[name]):
                self.send_head().close()
                return replaced[name](self.wfile)
            self.send_response(404 if replaced[name] is None else 200)
            self.send_header("Content-Type", self.guess_type(name))
            self.end_headers()
            return self.wfile.write(replaced[name] or b"")

        def end_headers(self):
            self.send_header("Access-Control-Allow-Origin", "*")
            self.send_header("Cache-Control", "no-cache")
            super().end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", asked
        server.shutdown()
