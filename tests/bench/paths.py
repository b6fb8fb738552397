"""Time m11.logistic_path beside its peers, on one thread, and print Markdown tables.

Usage: .venv/bin/python tests/bench/paths.py [--seed N] [SECTION ...]. The first comparison installs the
peers in .venv-peers. It needs fork, so Linux or macOS.
"""

import argparse
import io
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import tracemalloc
from functools import partial
from itertools import chain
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
PEERS = ("adelie", "glum", "skglm")
SECTIONS = ("wide", "tall", "calls", "sizes")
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


def compare(worker, cases, title, peers=PEERS):
    accurate, default = [], []
    for case in tqdm(list(cases), title, leave=False, disable=None):
        ours, path = best_time(partial(trace, case), budget=0.3)
        residual = kkt_residual(case.X, case.y, case.Cs, case.l1_ratio, path.coefs, path.intercepts)
        if not residual <= ACCURACY:
            sys.exit(f"m11 is not accurate on {case.title}: residual {residual}")
        cap = max(1.0, 5 * ours)
        runs = [ask(worker, case, peer, cap) for peer in peers]
        ours = min(ours, best_time(partial(trace, case), budget=0.2)[0])
        accurate.append([case.title, duration(ours), *(describe(run["accurate"], ours, cap) for run in runs)])
        default.append([case.title, *(describe(run["default"], ours, cap, True) for run in runs)])
    table(f"{title}: KKT residual ≤ 1e-8", ["Input", "m11", *peers], accurate)
    table(f"{title}: peers at their default settings", ["Input", *peers], default)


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


def unstandardized(seed):
    validate = partial(m11.cross_validate_path, *inputs.mixed_units(seed))
    scaled, raw = (best_time(partial(validate, standardize=flag))[0] for flag in (True, False))
    row = [duration(scaled), duration(raw), f"{raw / scaled:.1f}"]
    table("Cross-validation, 800 × 1,200 in mixed units", ["Standardised", "Raw", "Ratio"], [row])


def scaling():
    rows = []
    tall = (inputs.synthetic("tall", count, 50) for count in (10_000, 100_000, 1_000_000))
    wide = (inputs.synthetic("wide", 200, count, useful=10, decades=2) for count in (10_000, 100_000))
    for case in chain(tall, wide, [inputs.wide_ridge()]):
        tracemalloc.start()
        trace(case)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        seconds = best_time(partial(trace, case))[0]
        rows.append([case.title, duration(seconds), f"{peak / 1e6:.1f} MB", f"{peak / case.X.nbytes:.2f}"])
    table("Ten times the size", ["Input", "Time", "Peak extra memory", "Copies of X"], rows)


def whole_process():
    def seconds(script):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-c", script], env=os.environ | ONE_THREAD, check=True)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    work = "import m11; d = m11.datasets.memory_regions(); m11.cross_validate_path(d.X_train, d.y_train)"
    bare, ours = np.min([[seconds("import numpy"), seconds(work)] for _ in range(7)], axis=0)
    row = [duration(bare), duration(ours), f"{ours / bare:.1f}"]
    table("A whole process", ["import numpy", "Cross-validating the course data", "Ratio"], [row])


def reading():
    cells = np.random.default_rng(0).normal(size=(50_000, 10)).round(5).tolist()
    lines = (";".join(map(str, row)).replace(".", ",") for row in [list("abcdefghij"), *cells])
    content = "\n".join(lines).encode()
    row = [f"{len(content) / 1e6:.1f} MB", duration(best_time(partial(m11.read_table, content, "j"))[0])]
    table("read_table, 50,000 × 10", ["File", "Time"], [row])


def against_peers(sections, seed):
    command, tuned = [peers_python(), HERE / "peers.py"], list(inputs.tuned())
    print(f"Peers: {', '.join((HERE / 'peers.txt').read_text().split())}.")
    print("Ratios are a peer's time over m11's, so above 1 m11 is faster. Each peer has its loosest setting")
    print("that reaches the accuracy; > marks a peer stopped at the time cap.")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | ONE_THREAD, **pipes) as worker:
        if "wide" in sections:
            compare(worker, inputs.two_decades(seed), f"Two decades (seed {seed})", ["adelie"])
            compare(worker, inputs.common_factor(seed), f"A common factor (seed {seed})", ["adelie"])
        if "tall" in sections:
            compare(worker, tuned, "Tuned inputs")
            saga_loop(worker, tuned[0])
            compare(worker, inputs.unseen(seed), f"Unseen shapes (seed {seed})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"among {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--seed", type=int, default=2027, help="draws the unseen shapes")
    arguments = parser.parse_args()
    sections = set(arguments.sections or SECTIONS)
    if unknown := sections - set(SECTIONS):
        parser.error(f"unknown section: {', '.join(unknown)}")
    matplotlib.use("agg")
    print(f"# 41-point logistic paths\n\nBest CPU time on one thread; {platform.machine()}, ", end="")
    print(f"Python {platform.python_version()}, numpy {np.__version__}.")
    with threadpool_limits(1):
        if sections & {"wide", "tall"}:
            against_peers(sections, arguments.seed)
        if "calls" in sections:
            other_calls(list(inputs.tuned())[:5])
            unstandardized(arguments.seed)
            whole_process()
            reading()
        if "sizes" in sections:
            scaling()


if __name__ == "__main__":
    main()
