"""Other modules link in with their real tools."""


def test_sphinx_resolves_labels_and_api_names(site, tmp_path, run):
    (tmp_path / "conf.py").write_text(
        'extensions = ["sphinx.ext.intersphinx"]\n'
        f'intersphinx_mapping = {{"m11": ("https://example.org/m11/", {str(site / "objects.inv")!r})}}\n'
    )
    references = ":external:ref:`m11-geometrie` :external:ref:`m11-kkt-eq-kkt` :py:func:`m11.logistic_path`"
    (tmp_path / "index.rst").write_text(f"A\n=\n\n{references}\n")
    done = run("-m", "sphinx", "-W", "-n", ".", "out", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    html = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    for address in ("cours/geometrie/", "cours/kkt/#eq-kkt", "reference/api/#m11.logistic_path"):
        assert f'href="https://example.org/m11/{address}"' in html


def test_mkdocs_resolves_labels_and_api_names(site, tmp_path, run):
    url = (site / "objects.inv").as_uri()
    inventory = f"{{url: '{url}', base_url: 'https://example.org/m11', domains: [std, py]}}"
    plugins = f"[mkdocstrings: {{handlers: {{python: {{inventories: [{inventory}]}}}}}}]"
    (tmp_path / "mkdocs.yml").write_text(f"site_name: a\nplugins: {plugins}\n")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text(
        "[a][m11-geometrie] [b][m11-exercices-ex-3] [c][m11.logistic_path]"
    )
    done = run("-m", "mkdocs", "build", "--strict", cwd=tmp_path, XDG_CACHE_HOME=str(tmp_path))
    assert done.returncode == 0, done.stderr
    html = (tmp_path / "site/index.html").read_text(encoding="utf-8")
    for address in ("cours/geometrie/", "pratique/exercices/#ex-3", "reference/api/#m11.logistic_path"):
        assert f'href="https://example.org/m11/{address}"' in html
