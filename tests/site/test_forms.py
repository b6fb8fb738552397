"""What authors ordinarily type builds, and reads as they meant."""

import pytest
from bs4 import BeautifulSoup


def block(header, code='print("**zq**", "a", sep="-")'):
    return f"```python {header}\n{code}\n```\n\n"


CAPTION = "\n/// table-caption | #tab\n**Titre.**\n///\n\n"
# The source, a selector, and the text of the last element that it selects.
FORMS = {
    "exec on": (block('exec="on" source="above"'), ".highlight ~ .output", "**zq**-a"),
    "single quotes": (block("exec='yes' source='above'"), ".output", "**zq**-a"),
    "below": (block('exec="1" source="below"'), ".output:has(+ .highlight)", "**zq**-a"),
    "block": (block('exec="1" source="block"'), ".result .output", "**zq**-a"),
    "material-block": (block('exec="1" source="material-block"'), ".result .output", "**zq**-a"),
    "tabs": (block('exec="1" source="tabbed-left" tabs="Code|Sortie"') * 2, ".tabbed-labels", "CodeSortie"),
    "tabs reversed": (block('exec="1" source="tabbed-right"'), ".tabbed-block:first-child", "**zq**-a"),
    "console": (block('exec="1" source="console"', "print(6 * 7)"), ".highlight", "print(6 * 7) 42"),
    "result": (block('exec="1" result="json"', "print([1])"), ".output .mi", "1"),
    "title": (block('exec="1" source="above" title="essai.py"'), ".filename", "essai.py"),
    "linenums": (block('exec="1" source="above" linenums="7"'), ".linenos", "7"),
    "hl_lines": (block('exec="1" source="above" hl_lines="2"', "a = 1\nb = 2"), ".hll", "b = 2"),
    "hidden line": (block('exec="1" source="above"', "a = 1 # markdown-exec: hide\na"), ".highlight", "a"),
    "printed Markdown": (block('exec="on"'), "strong", "zq"),
    "printed HTML": (block('exec="1" html="true"', "print('<u>a</u>')"), "u", "a"),
    "workdir": (
        block('exec="1" source="above" workdir="docs"', "import os; print(os.path.exists('cible.md'))"),
        ".output",
        "True",
    ),
    "session": (
        block('exec="1" source="above" session="a"', "y = 'x' in globals()")
        + "{{ à part ? not y }} {{ 1,6 = x }}",
        "p",
        "à part 1,6",
    ),
    "future import": (
        block('exec="1" source="above"', "from __future__ import annotations\nprint(1)"),
        ".output",
        "1",
    ),
    "not executed": (block('exec="off" title="a.py"', "1 / 0"), ".highlight code", "1 / 0"),
    "prices": ("{{ 400 : donnée }} $ et non {{ 300 : donnée }} $.", "p", "400 $ et non 300 $."),
    "tight prices": ("{{400:donnée}}$, {{300:donnée}}$ et $x$", "p", "400$, 300$ et x"),
    "lone dollar": (r"En $ ou en \$ canadiens, et $x$.", "p", "En $ ou en $ canadiens, et x."),
    "spaced formula": ("Soit $ x + y $.", "math", "x+y"),
    "doubled braces": (r"$\frac{{a}}{x^{{2}}} + \sum_{{i=1}} \frac{{{ 1,6 = x }}}{2}$", "mfrac", "1,62"),
    "tight markers": ("{{1,6=x}} {{≤2>=x}} {{oui?x>1}} ${{1,6=x}}$", "p", "1,6 ≤2 oui 1,6"),
    "marker in a claim": ("{{ il vaut {{ 1,6 = x }} et $x^{{2}} > 1$ ? x > 1 }}", "#v2", "1,6"),
    "count in letters": ("{{ Deux = len([x, x]) }} fois", "p", "Deux fois"),
    "references": ("Leçons 1 à 3, exercice 4, Zou (2005), ICML 2024, L1, bruit_5, 2e, $2x$.", "math", "2x"),
    "list": ("1. a\n2. b\n\n- {{ 1,6 = x }}", "li", "1,6"),
    "subtraction": ("$y - {{ 1,6 = x }}$", "math", "y−1,6"),
    "bounds": ("Au plus {{ 1,6 >= x }}, ne dépasse pas {{ 2 >= x }}, à {{ 2 >= x }} près.", "#v3", "2"),
    "none selected": ("{{ aucun ? not (np.r_[x] > 5).any() and len(np.r_[x][1:]) == 0 }}", "#v1", "aucun"),
    "cells": ("| a | b |\n|---|---|\n| {{ 1,6 | 3,2 = x, 2 * x }} |" + CAPTION, "td", "3,2"),
    "bar in a formula": ("| a | b |\n|---|---|\n| $|z|$ | fin |" + CAPTION, "td", "fin"),
    "equation number": ("$$a$$ {#eq-a A}\n\n$$b$$ {#eq-b B}\n\nVois [](#eq-b).", "p a", "(2)"),
    "table number": (
        "| a |\n|---|\n| b |" + CAPTION + "Le tableau [](#tab), le [](#tab).",
        "p",
        "Le tableau 1, le tableau 1.",
    ),
    "number on another page": ("Vois [](cible.md#eq-a).", 'a[href="../cible/#eq-a"]', "(1)"),
    "modules": ("M4, M11, `M7`, partie 14", "p", "M4 (gradients), M11, M7, partie 14 (features)"),
    "module with an address": ("La partie 14.", 'a[href="https://example.org/14/"]', "partie 14 (features)"),
    "module in a link": (
        '[la partie 14](https://example.org/1.8/ "t")',
        "a[title=t]",
        "la partie 14 (features)",
    ),
    "title of another module": (
        "[3. Après M7, la partie 14](https://example.org/14/a/#b)",
        "a[href*=org]",
        "3. Après M7, la partie 14",
    ),
    "image of another module": ("Vois ![Un trait](https://example.org/14/a.svg)", "p:has(img)", "Vois"),
    "bars in a claim": ("{{ **|x| est** petit, `a|b` ? x < 2 }}", "#v1:has(strong)", "|x| est petit, a|b"),
    "bars in a claim in a table": (
        "| a | b |\n|---|---|\n| {{ `a|b` | fin ? x < 2 }} |" + CAPTION,
        "td #v1",
        "a|b",
    ),
    "values in each cell": (
        "a | b\n--|--\n{{ 1,6 | (3,2 ; 1,6e3) = x, 2 * x, 1000 * x }}" + CAPTION,
        '[data-values="2"]',
        "(3,2 ; 1,6 × 10³)",
    ),
    "untranslated formula": ("$a$", '[translate="no"] math', "a"),
    "untranslated equation": ("$$a$$", '[translate="no"] math', "a"),
    **{
        f"plain sign: {text}": (text.replace("W", "{{ −1,6 = -x }}"), "#v1", shown)
        for shown, texts in {
            "": (
                "$y = W$",
                r"$y \le W$ !",
                "$|W|$",
                r"$\frac{a}{W}$",
                "$(W)^2$",
                r"$3 \times W$",
                r"$W^\circ$",
            ),
            "−1,6": ("Il y a W !", "De W à W.", "Soit (W), **W** ou _W_."),
        }.items()
        for text in texts
    },
    "sign in parentheses": (r"$3\,{{ (−1,6) = -x }}^2$", "math", "3(−1,6)2"),
    "signs in a matrix": (
        r"$\begin{pmatrix} {{ −1,6 & −1,6 \\ −3,2 = -x, -x, -2 * x }} \end{pmatrix}$",
        "mtd",
        "−3,2",
    ),
    "signed term": ("$y {{ +1,6 = x }}$", "math", "y+1,6"),
    "marker as an exponent": ("$y^{{ 16 = 10 * x }}$", "msup", "y16"),
    "markers as arguments": (r"$\frac{{ 16 = 10 * x }}{2}$", "mfrac", "162"),
    "solver noise": ("{{ 0,00 = x * 1e-9 }}", "#v1", "0,00"),
    "code that is no result": ("`w[0]`, `seed=2`, `m11==0.2.0`, `k % 2`, `x = 1.6`", "code", "x = 1.6"),
    "declared option": ("{{ `ratio=0.5` : libre }}", "p code", "ratio=0.5"),
    "declared sample": ('```text numbers="free"\nx;1,5\n```', ".highlight code", "x;1,5"),
    "attributes": ('*a*{ title="y = z" }', 'em[title="y = z"]', "a"),
    "sets": (r"{a, b}, \{y = z} et $\{0 = y\}, \sum_{i=1}$", "p", "{a, b}, {y = z} et {0=y},∑i=1"),
    **{
        f"callable: {made}": (
            block('exec="1"', f"import functools, operator, scipy.interpolate\nf = {made}")
            + "{{ 2,25 = f(1.5) }}",
            "#v1",
            "2,25",
        )
        for made in (
            "scipy.interpolate.CubicSpline([0, 1, 2], [0, 1, 4])",
            "np.poly1d([1, 0, 0])",
            "np.poly1d([1 / 3, 0, 0, 0]).deriv().__call__",
            "np.frompyfunc(lambda t: t * t, 1, 1)",
            "functools.partial(operator.mul, 1.5)",
        )
    },
    **{
        f"returncode: {code}": (
            block(f'exec="1" source="above" returncode="{status}"', f"print('avant')\n{code}"),
            ".output",
            shown,
        )
        for status, code, shown in [
            (0, "raise SystemExit", "avant"),
            (2, "raise SystemExit(2)", "avant"),
            (1, "1 / 0", "avant ZeroDivisionError: division by zero"),
        ]
    },
    "printed formula in a box": (
        '!!! note\n    ```python exec="1"\n    print("a\\n\\n$y^2$")\n    ```',
        ".admonition math",
        "y2",
    ),
    "printed links": (block('exec="1"', 'print("[](cible.md#eq-a)")'), 'a[href="../cible/#eq-a"]', "(1)"),
    "printed number of this page": (
        block('exec="1"', 'print("[](#eq-b)")') + "$$b$$ {#eq-b B}",
        "p a",
        "(1)",
    ),
    "markup in an output": (block('exec="1" source="above"', 'print("<b>$x$")'), ".output", "<b>$x$"),
}


@pytest.fixture(scope="module")
def built(new_tiny):
    tiny = new_tiny().write("cible.md", "$$a$$ {#eq-a A}\n")
    for rank, (source, _, _) in enumerate(FORMS.values()):
        tiny.page(source, f"p{rank}.md")
    tiny.build()
    return tiny


@pytest.mark.parametrize("name", FORMS)
def test_form_reads_as_meant(built, name):
    _, selector, text = FORMS[name]
    article = BeautifulSoup(built.html(f"p{list(FORMS).index(name)}"), "html.parser").article
    for badge in article.select(".verified"):
        badge.extract()
    assert " ".join(article.select(selector)[-1].get_text().split()) == text
