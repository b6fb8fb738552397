"""Imports flow as docs/projet/architecture.md says."""

import ast

LAYERS = ["arrays", "french", "datasets", "core", "studies", "figures", "explorers", "api", "exercises"]
SHARED = {"picture", "model", "numerals", "addresses", "labels"}
# What each part of the site may import besides itself and SHARED. No stage knows a later one.
STAGES = {
    **{name: set() for name in (*SHARED, "__init__", "parse", "run", "publish", "pyodide")},
    "check": set(),
    "render": {"publish"},
    "accept": {"check"},
    "compiler": {"run", "check", "render", "publish"},
    "adapters": {"parse", "run", "check", "render", "publish", "compiler", "accept", "pyodide"},
}


def imports(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_flow_one_way(root):
    for file in (root / "m11").rglob("*.py"):
        name = file.relative_to(root / "m11")
        layer = name.parts[0].removesuffix(".py")
        ours = {parts[1] for parts in imports(file) if parts[0] == "m11" and parts[1:]}
        if layer in LAYERS:
            assert ours <= set(LAYERS[: LAYERS.index(layer) + 1]), name
        elif layer in ("site", "cli"):
            assert ours <= {"site", "french"}, name
        else:
            assert layer in ("__init__", "__main__")


def test_stages_only_meet_in_the_compiler_and_only_adapters_know_mkdocs(root):
    for file in (root / "m11/site").rglob("*.py"):
        stage = file.relative_to(root / "m11/site").parts[0].removesuffix(".py")
        used = {parts[2] for parts in imports(file) if parts[:2] == ["m11", "site"]}
        assert used <= {stage} | SHARED | STAGES[stage], file
        assert stage == "adapters" or all(parts[0] != "mkdocs" for parts in imports(file)), file


def test_importing_the_package_or_its_command_loads_nothing_heavy(run):
    loaded = run("-c", "import sys, m11, m11.cli; print(*sys.modules)").stdout.split()
    assert "m11.cli" in loaded
    assert not {"numpy", "matplotlib", "mkdocs", "sklearn"} & set(loaded)
