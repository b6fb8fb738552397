"""Time m11.logistic_path beside its peers, on one thread, and print Markdown tables.

Usage: .venv/bin/python tests/bench/paths.py [--seed N]. The first run installs the peers in .venv-peers.
It needs fork, so Linux or macOS.
"""

import argparse
import io
import json
import os
import platform
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import matplotlib
import numpy as np
import paths_inputs as inputs
from matplotlib import pyplot
from paths_measure import ACCURACY, best_time, kkt_residual
from threadpoolctl import threadpool_limits
from tqdm import tqdm

import m11

HERE = Path(__file__).resolve().parent
PEERS = ("adelie", "glum", "skglm", "scikit-learn")
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "NUMBA")}


def peers_python():
    """Return the peers' interpreter, after installing them if peers.txt has changed."""
    home, wanted = HERE.parents[1] / ".venv-peers", HERE / "peers.txt"
    python, installed = home / "bin" / "python", home / "peers.txt"
    if not installed.exists() or installed.read_text() != wanted.read_text():
        print(f"Installing the peers in {home.name}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", "-r", wanted], check=True, stdout=sys.stderr)
        installed.write_text(wanted.read_text())
    return python


def ask(worker, case, peer, cap):
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder) / "case.npz")
        np.savez(file, X=case.X, y=case.y, Cs=case.Cs, l1_ratio=case.l1_ratio)
        print(json.dumps({"file": file, "peer": peer, "cap": cap}), file=worker.stdin, flush=True)
        reply = worker.stdout.readline()
    if not reply:
        sys.exit(f"{peer} failed on {case.title}; its error is above.")
    return json.loads(reply)


def trace(case):
    return m11.logistic_path(case.X, case.y, case.Cs, l1_ratio=case.l1_ratio)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1e3:.3g} ms"


def table(title, header, rows):
    print(f"\n## {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |", flush=True)


def describe(run, ours, cap, with_residual=False):
    if run is None:
        return f"> {duration(cap)} (> {cap / ours:.0f}×)"
    text = f"{duration(run['seconds'])} ({run['seconds'] / ours:.1f}×)"
    return f"{text}, residual {run['residual']:.0e}" if with_residual or run["residual"] > ACCURACY else text


def compare(worker, cases, title):
    accurate, default = [], []
    for case in tqdm(list(cases), title, leave=False, disable=None):
        ours, path = best_time(partial(trace, case), budget=1)
        residual = kkt_residual(case.X, case.y, case.Cs, case.l1_ratio, path.coefs, path.intercepts)
        if not residual <= ACCURACY:
            sys.exit(f"m11 is not accurate on {case.title}: residual {residual}")
        cap = max(1.0, 5 * ours)
        runs = [ask(worker, case, peer, cap) for peer in PEERS]
        ours = min(ours, best_time(partial(trace, case))[0])
        accurate.append([case.title, duration(ours), *(describe(run["accurate"], ours, cap) for run in runs)])
        default.append([case.title, *(describe(run["default"], ours, cap, True) for run in runs)])
    table(f"{title}: KKT residual ≤ 1e-8", ["Input", "m11", *PEERS], accurate)
    table(f"{title}: peers at their default settings", ["Input", *PEERS], default)


def saga_loop(worker, case):
    ours, cap = best_time(partial(trace, case))[0], 10
    loop = describe(ask(worker, case, "SAGA loop", cap)["default"], ours, cap, True)
    table(
        "One cold SAGA fit per C, tol=1e-8",
        ["Input", "m11", "SAGA loop"],
        [[case.title, duration(ours), loop]],
    )


def other_calls(cases):
    def draw(path):
        figure = path.plot().figure
        figure.savefig(io.StringIO(), format="svg")
        pyplot.close(figure)

    def row(case):
        alone, path = best_time(partial(trace, case))
        both, events = best_time(lambda: trace(case).events())
        validate = partial(m11.cross_validate_path, case.X, case.y, case.Cs, l1_ratio=case.l1_ratio)
        times = alone, both - alone, best_time(validate)[0], best_time(partial(draw, path))[0]
        return [case.title, *map(duration, times), str(len(events))]

    header = ["Input", "Path", "events()", "5-fold cross-validation", "plot() to SVG", "Events found"]
    table("The other calls", header, [row(case) for case in cases])


def scaling():
    rows = []
    for count in (10_000, 100_000, 1_000_000):
        case = inputs.synthetic("tall", count, 50)
        tracemalloc.start()
        trace(case)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        seconds = best_time(partial(trace, case))[0]
        rows.append([case.title, duration(seconds), f"{peak / 1e6:.1f} MB", f"{peak / case.X.nbytes:.2f}"])
    table("Ten times the rows", ["Input", "Time", "Peak extra memory", "Copies of X"], rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=2027, help="draws the unseen shapes")
    seed = parser.parse_args().seed
    matplotlib.use("agg")
    command, tuned = [peers_python(), HERE / "peers.py"], list(inputs.tuned())
    versions = ", ".join((HERE / "peers.txt").read_text().split())
    print(f"# 41-point logistic paths\n\nBest CPU time on one thread; {platform.machine()}, ", end="")
    print(f"Python {platform.python_version()}, numpy {np.__version__}. Peers: {versions}.")
    print("Ratios are a peer's time over m11's, so above 1 m11 is faster. Each peer has its loosest setting")
    print("that reaches the accuracy; > marks a peer stopped at the time cap.")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with threadpool_limits(1), subprocess.Popen(command, env=os.environ | ONE_THREAD, **pipes) as worker:
        compare(worker, tuned, "Tuned inputs")
        saga_loop(worker, tuned[0])
        compare(worker, inputs.unseen(seed), f"Unseen shapes (seed {seed})")
        other_calls(tuned[:5])
        scaling()


if __name__ == "__main__":
    main()
