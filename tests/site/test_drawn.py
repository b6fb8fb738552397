"""Prose reads the figure that it names, wherever that figure and its helpers stand."""


def figure(name, height):
    return f"""
```python exec="1" figure="Un trait."
from matplotlib.figure import Figure
figure = Figure()
figure.gca().plot([1, {height}], label="a")
figure
```
/// figure-caption | #fig-{name}
**Titre.** {{{{ {height} = drawn["a"][1, 1] }}}}
///
"""


HELPER = """
```python exec="1"
def top(name):
    return drawn_in(name)["a"][1, 1]

last = top("fig-b")
```
"""


def test_prose_and_helpers_read_figures_above_and_below(tiny):
    prose = '\n{{ ? = drawn_in("fig-b")["a"][1, 1] }} {{ ? = top("fig-a") }} {{ ? = last }}\n'
    beside = '\n```python exec="1"\nheight = 3\n```\n' + figure("b", 3).replace("[1, 3]", "[1, height]")
    tiny.page(prose + HELPER + figure("a", 2) + prose + beside + prose)
    code, _, errors = tiny.m11("accept")
    assert code == 0, errors
    written = '{{ 3 = drawn_in("fig-b")["a"][1, 1] }} {{ 2 = top("fig-a") }} {{ 3 = last }}'
    assert tiny.read().replace(",00", "").count(written) == 3


def test_an_unknown_figure_is_answered_with_the_known_ones(tiny):
    tiny.page('{{ 2 = len(drawn_in("fig-z")) }}\n' + figure("a", 2))
    assert "index.md:8: ValueError : pas de figure « fig-z » ici ; la page a : fig-a" in tiny.failure()


def test_accept_names_the_figure_that_prose_was_reading(tiny):
    prose = '\n{{ à {{ 2 = len(drawn["a"]) }} points ? drawn["a"][1, 1] > len(drawn) }}\n'
    tiny.page(figure("a", 2) + prose + figure("b", 3))
    assert 'écris drawn_in("fig-a") au lieu de drawn' in tiny.failure()
    assert tiny.m11("accept")[0] == 0
    named = prose.replace("drawn", 'drawn_in("fig-a")')
    assert tiny.read().endswith(figure("a", 2) + named + figure("b", 3) + "\n")


def test_a_helper_that_reads_the_last_figure_is_refused_in_prose(tiny):
    helper = '\n```python exec="1"\ndef size():\n    return len(drawn)\n```\n'
    tiny.page(figure("a", 2) + helper + "\n{{ 1 = size() }}")
    assert "au lieu de drawn, dans la fonction qu’appelle cette marque" in tiny.failure()
