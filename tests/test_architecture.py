"""Imports flow as docs/projet/architecture.md says."""

import ast

import pytest
from markdown import markdown
from mkdocs.utils.yaml import yaml_load

LAYERS = ["arrays", "french", "datasets", "core", "studies", "figures", "explorers", "api", "exercises"]
SHARED = {"picture", "model", "numerals", "addresses", "labels", "tree"}
# What each part of the site may import besides itself and SHARED. No stage knows another.
STAGES = {
    **{name: set() for name in (*SHARED, "__init__", "parse", "run", "check", "publish", "pyodide")},
    "render": {"pyodide"},
    "notebook": {"parse", "render"},
    "accept": {"check"},
    "compiler": {"parse", "run", "check", "render"},
    "adapters": {"parse", "run", "render", "publish", "notebook", "compiler", "accept", "pyodide"},
}
WITHOUT_MKDOCS = """
import sys
from contextlib import closing
from pathlib import Path
sys.modules["mkdocs"] = None
from m11.site import compiler, model, parse
from m11.site.run.pool import Pool
document = parse.page('# A\\n\\n```python exec="1"\\nx = 2\\n```\\n\\n{{ 2 = x }}, {{ 3 = x }}')
course = compiler.Course(model.Settings("M12", {}, Path("docs").absolute()), [])
with closing(Pool(Path.cwd())) as pool:
    course.start([model.Page("index.md", "", "A", document)], {""}, pool)
    print([check.passed for check in course.compile("", {}).checks])
"""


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
        assert stage == "adapters" or not any(
            parts[0].startswith(("mkdocs", "material")) for parts in imports(file)
        ), file


def test_a_page_is_checked_with_mkdocs_absent(run, tmp_path):
    assert run("-c", WITHOUT_MKDOCS, cwd=tmp_path).stdout == "[True, False]\n"


def test_a_tool_that_ignores_the_plugin_is_refused_at_its_first_page(root):
    with (root / "mkdocs.yml").open("rb") as config:
        extensions = yaml_load(config)["markdown_extensions"]
    with pytest.raises(RuntimeError, match="sans le plugin m11"):
        markdown("# Une page sans faute", extensions=extensions)


def test_importing_the_package_or_its_command_loads_nothing_heavy(run):
    loaded = run("-c", "import sys, m11, m11.cli; print(*sys.modules)").stdout.split()
    assert "m11.cli" in loaded
    assert not {"numpy", "matplotlib", "mkdocs", "sklearn"} & set(loaded)
