"""What search reads in a page."""

import json

from m11.site.publish.passages import Passage, passages


def test_a_page_is_cut_at_its_headings_and_terms():
    html = """<h1 id="t">Titre<a class="headerlink" href="#t">¶</a></h1><p>Un</p><p>d<em>eu</em>x</p>
        <h2 id="a">A &amp; B</h2><table><tr><td>1</td><td style="">2</td></tr></table>
        <dl><dt id="m"><b>Mot</b></dt><dd><a href="#a">Voir</a> <a href="../b/#c">ici</a></dd></dl>"""
    assert passages(html, "cours/a/", "Menu") == [
        Passage("cours/a/", "Titre", "Un deux"),
        Passage("cours/a/#a", "A & B", "1 2"),
        Passage("cours/a/#m", "Mot", "Voir ici", taught="cours/b/#c"),
    ]


def test_drawings_controls_and_excluded_parts_stay_out():
    html = """a <svg><text>non</text></svg><form><p>non</p></form><img data-search-exclude> b
        <div data-search-exclude><div>non</div><h2 id="x">non</h2></div> c
        <h2 id="y" data-search-exclude>non</h2><p>non</p><h2 id="z">Z</h2>d"""
    assert passages(html, "", "Menu") == [Passage("", "Menu", "a b c"), Passage("#z", "Z", "d")]


def test_nothing_of_a_drawing_gets_out_through_the_drawings_it_holds():
    panel = "<svg><text>0,5</text><svg><text>1</text></svg><text>1,5</text></svg>"
    assert passages(f"a <svg>{panel}<text>2</text>{panel}</svg> b", "", "")[0].text == "a b"


def test_a_formula_is_kept_only_if_it_reads_flat():
    flat, stacked = "<mi>λ</mi><mo>=</mo><mn>2</mn>", "<mfrac><mn>1</mn><mn>2</mn></mfrac><mi>x</mi>"
    assert passages(f"<math>{flat}</math> et <math>{stacked}</math>", "", "")[0].text == "λ=2 et …"


def test_another_module_only_lists_the_plugins(tiny):
    tiny.configure("search, m11-search, ")
    tiny.page("## Un titre {#un}\n\nUn mot.", "cours/a.md")
    tiny.write("secret.md", "---\nsearch: {exclude: true}\n---\n# Secret\n")
    tiny.build()
    pages = json.loads((tiny.out / "search/passages.json").read_text(encoding="utf-8"))
    boosts = {passage["location"]: page["boost"] for page in pages for passage in page["passages"]}
    assert boosts == {"": 1, "cours/a/": 3, "cours/a/#un": 3}
    assert json.loads((tiny.out / "search/search_index.json").read_bytes())["docs"] == []
    (worker,) = tiny.out.glob("assets/javascripts/workers/*")
    assert "passages.json" in worker.read_text(encoding="utf-8")


def test_the_theme_s_search_plugin_is_required(tiny):
    tiny.configure("m11-search, ")
    assert "les plugins search et m11" in tiny.failure()
