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
    tiny.page(prose + figure("a", 2) + prose + HELPER + figure("b", 3) + prose)
    code, _, errors = tiny.m11("accept")
    assert code == 0, errors
    written = '{{ 3 = drawn_in("fig-b")["a"][1, 1] }} {{ 2 = top("fig-a") }} {{ 3 = last }}'
    assert tiny.read().replace(",00", "").count(written) == 3


def test_an_unknown_figure_is_answered_with_the_known_ones(tiny):
    tiny.page('{{ 2 = len(drawn_in("fig-z")) }}\n' + figure("a", 2))
    assert "index.md:8: ValueError : pas de figure « fig-z » ici ; la page a : fig-a" in tiny.failure()
