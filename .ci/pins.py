"""Refresh constraints.txt, then check that it installs from wheels on every supported system.

`make pins` keeps the current versions where it can; `make pins ARGS=--upgrade` takes the newest.
`make pins ARGS=--check` changes nothing.
"""

import argparse
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
PINS = ROOT / "constraints.txt"
# The oldest is Debian 12's; some pins change at 3.11.5.
PYTHONS = ("3.11.2", "3.11.9", "3.12.0", "3.13.0", "3.14.0", "3.15.0")
# uv's name for each system, with its sys_platform and platform_machine.
SYSTEMS = {
    "x86_64-manylinux_2_28": ("linux", "x86_64"),
    "aarch64-manylinux_2_28": ("linux", "aarch64"),
    "aarch64-apple-darwin": ("darwin", "arm64"),
    "x86_64-apple-darwin": ("darwin", "x86_64"),
    "x86_64-pc-windows-msvc": ("win32", "AMD64"),
}
OLDEST_MACOS = "13.0"


def resolve(folder: Path, *options: str) -> set[str]:
    """The requirements of the project in `folder`, from wheels only. Stops if there is no solution."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra=dev"]
    command += ["--only-binary=:all:", "--no-header", "--no-annotate", *options]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(f"{' '.join(options)}\n{done.stderr}")
    return set(done.stdout.splitlines())


def refresh(upgrade: bool) -> None:
    minors = sorted({python.rpartition(".")[0] for python in PYTHONS})
    required = [
        f"sys_platform == '{name}' and platform_machine == '{machine}' and python_version == '{python}'"
        for python, (name, machine) in product(minors, SYSTEMS.values())
    ]
    project = (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    with TemporaryDirectory() as folder:
        settings = f"\n[tool.uv]\nrequired-environments = {json.dumps(required)}\n"
        Path(folder, "pyproject.toml").write_text(project + settings, encoding="utf-8")
        options = ["--universal", f"--python-version={PYTHONS[0]}", f"--output-file={PINS}"]
        if upgrade:
            options.append("--upgrade")
        resolve(Path(folder), *options)


def check(python: str, system: str) -> None:
    pinned = {line.partition(" ;")[0] for line in PINS.read_text(encoding="utf-8").splitlines()}
    target = [f"--python-version={python}", f"--python-platform={system}"]
    if loose := resolve(ROOT, f"--constraints={PINS.name}", *target) - pinned:
        sys.exit(f"Not pinned for Python {python} on {system}: {', '.join(sorted(loose))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--upgrade", action="store_true")
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    if not arguments.check:
        refresh(arguments.upgrade)
    with ThreadPoolExecutor(len(SYSTEMS)) as pool:
        list(pool.map(lambda target: check(*target), product(PYTHONS, SYSTEMS)))
    print(f"{PINS.name} has wheels for Python {PYTHONS[0]} to {PYTHONS[-1]} on {len(SYSTEMS)} systems.")
