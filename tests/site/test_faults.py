"""Each way in which a page can lie must stop the build, and say where."""

import pytest


def block(code, header='python exec="1"'):
    return f"```{header}\n{code}\n```"


def shown(code):
    return block(code, 'python exec="1" source="above"')


def figure(data="[1, 2]", caption='{{ 2 = drawn["a"][1, 1] }}', alt="Un trait."):
    code = f"import matplotlib.figure as m; f = m.Figure(); f.gca().plot({data}, label='a'); f"
    legend = f"\n/// figure-caption | #fig\n**Titre.** {caption}\n///" if caption else ""
    return block(code, f'python exec="1" figure="{alt}"') + legend


CAPTION = "\n/// table-caption | #tab\n**Titre.**\n///"
QUESTION = "/// question | q1\nOui ?\n\n[x] A\n:   Oui.\n\n[ ] B\n:   Non.\n///"
FAULTS = {
    "mismatch": ("{{ 1,7 = x }}", 8, "attendu « 1,7 » (±\u202f0,05), calculé 1,600"),
    "mismatch in a formula": ("$$\ny =\n{{ 1,7 = x }}\n$$", 10, "attendu « 1,7 »"),
    "mismatch in an admonition": ("!!! note\n    {{ 2,0 = x }}", 9, "attendu « 2,0 »"),
    "false claim": ("{{ il est grand ? x > 2 }}", 8, "calculé faux"),
    "check against a constant": ("{{ 1,6 = 1.6 }}", 8, "ne vérifie rien"),
    "unknown name": ("{{ 1,6 = y }}", 8, "NameError"),
    "malformed marker": ("{{ 1,6 x }}", 8, "marque illisible"),
    "marker that is not Python": ("{{ 1,6 = x + }}", 8, "illisible « 1,6 = x + » : SyntaxError"),
    "marker over two paragraphs": ("{{ 1,6 = x\n\n}}", 8, "« {{ » isolé"),
    "unclosed marker": ("{{ 2 = x }", 8, "mal délimitée"),
    "dash for a minus": ("{{ –1,6 = x }}", 8, "marque trompeuse"),
    "detached minus": ("${{ - 1,6 = x }}$", 8, "marque trompeuse"),
    "decimal point in a marker": ("{{ 1.6 = x }}", 8, "ainsi : 0,5"),
    "superscript in a marker": ("{{ 2⁻⁸ = x }}", 8, "marque trompeuse"),
    "bound shown the wrong way": ("{{ ≤ 1 <= x }}", 8, "pour majorer"),
    "claim inside a formula": ("${{ x = 9,9 ? x > 0 }}$", 8, "entoure la formule"),
    "marker inside code": ("`a={{ 9,9 = x }}`", 8, "accents graves"),
    **{f"untied {text}": (text, 8, "n’est lié") for text in ("65 %", "1E-8", "10⁻⁸", "$10^{-8}$")},
    "comment in a formula": ("$p % + x$", 8, "ouvre un commentaire"),
    "table glued to a paragraph": ("Vois :\n| a |\n|---|\n| b |" + CAPTION, 9, "tel quel"),
    "cell too many": ("| a |\n|---|\n| b | {{ 1,6 = x }} |" + CAPTION, 10, "cellule de trop"),
    "unclosed caption": ("| a |\n|---|\n| b |" + CAPTION[:-3], 11, "pas refermé"),
    "equation id without title": ("$$x$$ {#eq}", 8, "tel quel"),
    "question without a right option": (QUESTION.replace("[x]", "[ ]"), 8, "question mal formée"),
    "true claim as a wrong option": (QUESTION.replace("] B", "] {{ B ? x > 1 }}"), 8, "qui porte [x]"),
    "question without id": (QUESTION.replace(" | q1", ""), 8, "question mal formée"),
    "option without explanation": (QUESTION.replace(":   Oui.\n\n", ""), 8, "question mal formée"),
    "question id used twice": (QUESTION + "\n\n" + QUESTION, 8, "sert deux fois"),
    "underlined heading": ("Cœur\n----", 8, "écris ce titre"),
    "dead anchor after a live one": ("[a](index.md#v1) {{ 1,6 = x }}\n[b](#v)", 9, "ancre morte"),
    "untied decimal": ("Il vaut 1,6.", 8, "1,6 n’est lié à aucun calcul"),
    "untied decimal with a point": ("Il vaut 1.6.", 8, "1.6 n’est lié"),
    "untied decimal in a formula": ("$x = 1{,}6$", 8, "n’est lié"),
    "untied decimal as code": ("`1,6`", 8, "n’est lié"),
    "untied decimal in a claim": ("{{ plus de 1,5 ? x > 1 }}", 8, "1,5 n’est lié"),
    "untied despite the opt-out": ("<!-- nombres libres --> 1,6", 8, "n’est lié"),
    "exception": (block("y = 1\n1 / 0"), 10, "ZeroDivisionError"),
    "syntax error": (block("y = 1\ny ="), 10, "SyntaxError"),
    "failed assert": (block("assert x < 0"), 9, "AssertionError"),
    "sys.exit": (block("import sys; sys.exit(0)"), 9, "SystemExit"),
    "warning": (block("import warnings; warnings.warn('gare')"), 9, "UserWarning : gare"),
    "numpy warning": (block("np.log(0.0)"), 9, "RuntimeWarning"),
    "NaN kept": (block("y = np.array([1, np.nan])"), 9, "y contient NaN"),
    "NaN printed": (block("print(np.nan)", 'python exec="1" source="above"'), 9, "affiche NaN"),
    "NaN checked": ("{{ ≤ 1 >= x * np.nan }}", 8, "calculé nan"),
    "NaN drawn": (figure("[1, np.nan]"), 8, "NaN"),
    "hidden block that prints": (block("print(1.5)"), 8, "bloc caché"),
    "visible block needing a hidden one": (
        block("y = 1") + "\n\n" + block("y", 'python exec="1" source="above"'),
        13,
        "NameError",
    ),
    **{
        f"fence {header}": (block("y = 1", header), 8, "en-tête de bloc inconnu")
        for header in (
            *('python exce="1"', "python exec=1", 'python3 exec="1"', "python", "", 'text exec="1"'),
            *('python exec="1" source="abov"', 'python exec="1" sesion="a"', 'python exec="flase"'),
            *('python exec="1" hl_lines="un"', 'python exec="1" exec="0"', 'python exec="0" source="above"'),
        )
    },
    "unclosed fence": ('```python exec="1"\ny = 1', 8, "jamais fermé"),
    "fence of two backticks": ('``python exec="1"\ny = 1\n``', 8, "mal ouvert"),
    "fence in a quote": ('> ```python exec="1"\n> y = 1\n> ```', 8, "mal ouvert"),
    "bad TeX": (r"$\frak{1$", 8, "TeX incorrect"),
    "unknown TeX command": (r"$\lamda$", 8, "TeX incorrect"),
    "leftover dollar": ("Soit $x.", 8, "« $ » isolé"),
    "TeX outside a formula": (r"Soit \lambda.", 8, "isolé"),
    "dead link": ("[a](absente.md)", 8, "lien mort"),
    "dead anchor": ("[a](index.md#absente)", 8, "ancre morte"),
    "dead link with an empty anchor": ("[a](absente.md#)", 8, "lien mort"),
    "dead raw link": ('<a href="absente/">a</a>', 8, "lien mort"),
    "link from the host's root": ("[a](/index.html)", 8, "lien mort"),
    "outside request": ("![a](https://example.org/a.png)", 8, "autre hôte"),
    "image beside a module": ("![a](https://example.org/140/a.png)", 8, "autre hôte"),
    "script of a module": ('<script src="https://example.org/14/a.js"></script>', 8, "autre hôte"),
    "result in a link to a module": ("[Il vaut 1,6](https://example.org/14/)", 8, "n’est lié"),
    "heading without id": ("## Cœur", 8, "identifiant ASCII"),
    "id used twice": ("## A {#a}\n\n## B {#a}", 10, "sert deux fois"),
    "formula in a heading": ("## $x$ {#a}", 8, "ni formule"),
    "table without caption": ("| a |\n|---|\n| b |", 10, "pas de légende"),
    "figure without caption": (figure(caption=""), 8, "pas de légende"),
    "figure without text alternative": (figure(alt=""), 8, "texte de remplacement"),
    "figure with unchecked data": (figure(caption="{{ 1,6 = x }}"), 8, "données tracées"),
    "figure with wrong data": (figure("[1, 3]"), 12, "calculé 3,00"),
    "figure without reference": (figure(), 8, "pas encore de référence"),
    "figure that draws nothing": (figure().replace("; f\n", "\n"), 8, "Error"),
    **{
        f"untied count: {text}": (text, 8, "n’est lié")
        for text in (
            *(
                "Il reste 12 vecteurs.",
                "Sur 2000 exemples.",
                "Il en reste 2000.",
                "Leçon 4, 12 points.",
                "`12`",
            ),
            *(
                "{{ il en garde 8 ? x > 1 }}",
                "![12 points](a.png)",
                '<img alt="12 points">',
                "## Les 12 {#a}",
            ),
            *("12 pour cent", "douze pour cent", r"$12~\%$", r"$12\text{ \%}$", "$10^6$", "$10^-3$", "10^-3"),
            *(
                r"$1\text{,}6$",
                "$$x$$ {#eq Un prix de 1,6}",
                "Il est 10x plus lent.",
                "$1e5$",
                "$.5$",
                "½ des cas",
                "12. Puis",
                r"$\text{12 points}$",
                "En 2000 pas.",
            ),
        )
    },
    "untied count in a table": ("| a |\n|---|\n| 12 |" + CAPTION, 10, "n’est lié"),
    "untied count in a caption": (figure(caption='12 points {{ 2 = drawn["a"][1, 1] }}'), 12, "n’est lié"),
    "untied count in a text alternative": (figure(alt="12 points"), 8, "n’est lié"),
    "wrong count in a text alternative": (figure(alt="{{ 3 = x }} points"), 8, "attendu « 3 »"),
    "wrong count in a claim": ("{{ il en garde {{ 8 = x }} ? x > 1 }}", 8, "attendu « 8 »"),
    "wrong count in letters": ("{{ trois = len([x, x]) }}", 8, "calculé 2"),
    "blank left": ("{{ ? = x }}", 8, "attendu « ? »"),
    "number in inserted HTML": (block("print('<p>2,7</p>')", 'python exec="1" html="1"'), 8, "le nombre 2,7"),
    **{
        f"vacuous: {condition}": (f"{{{{ vrai ? {condition} }}}}", 8, "ne vérifie rien")
        for condition in (
            *("np.all(v < 0 for v in [x])", "np.any(map(bool, [x]))", "np.all([(v < 0 for v in [x])])"),
            *("(np.r_[x][1:] > 5).all()", "all(v > 5 for v in [x] if v > 9)", "not any(np.r_[x][1:])"),
            *("np.allclose(np.r_[x][1:], 7)", "x < 0 or True", "x == x", "np.isclose(x, x)", "np.pi > 3"),
            *(
                "all(k > 0 for k in (1, 2))",
                "bool(v < 0 for v in [x])",
                "x > 0 and np.r_[x].all",
                "len([x]) >= 0",
            ),
            *("np.all({x < 0})", "all([[x < 0]])", "not x * np.nan > 3", "True if x else True"),
        )
    },
    **{
        f"constant: {value}": (f"{{{{ 9,9 = {value} }}}}", 8, "ne vérifie rien")
        for value in ("np.float64(9.9)", "np.sqrt(98.01)", "0 * x + 9.9", "x - x + 9.9", "round(9.9, 1)")
    },
    **{
        f"misread: {text}": (text, 8, "marque trompeuse")
        for text in (
            *(
                "$y = -{{ 1,6 = x }}$",
                "Soit −{{ 1,6 = x }}.",
                "Soit -**{{ 1,6 = x }}**.",
                "$-{{ 1,6 = x }}$",
                r"$y = - \,{{ 1,6 = x }}$",
                "&minus;{{ 1,6 = x }}",
                "{{ 1,6 = x }}&nbsp;%",
            ),
            *("{{ 1,6 = x }} %", r"${{ 1,6 = x }}\,\%$", "${{ 1,6 = x }}$ %", "{{ 1,6 = x }} pour cent"),
            *(r"${{ 1,6 = x }} \times 10^{n}$", "{{ 1,6 = x }} millions", "$1{{ 1,6 = x }}$"),
            *("au moins {{ 2 >= x }}", "au plus {{ 1 <= x }}", "{{ au moins 2 >= x }}", "$y > {{ 2 >= x }}$"),
            *("{{ 2 >= x }} au moins", "Il vaut {{ 9 >= x }}.", "plus de {{ 1,6 = x }}", "< {{ 1,6 = x }}"),
        )
    },
    **{
        f"strict bound reached: {text}": (text, 8, "attendu")
        for text in ("{{ < 1,6 >= x }}", "moins de {{ 1,6 >= x }}", "$y > {{ 1,6 <= x }}$")
    },
    **{
        f"sign misread: {text}": (text.replace("W", "{{ −1,6 = -x }}"), 8, "marque trompeuse")
        for text in (
            *("$W^2$", "$W _i$", "$W!$", r"$\mathbf{ W }^2$", "$W$²", "W$^2$", "W<sup>n</sup>", "W!", "W₁"),
            *(r"$3\,W$", "$y W$", r"$\lambda W$", "$(a + b)W$", "$|y| W$", r"$\frac{a}{b} W$", "$y^2 W$"),
            *(
                r"$\lVert y \rVert W$",
                r"$3 \mathbf{ W }$",
                "${{ 1,6 = x }} W$",
                "$y$W",
                "$z$ $W$",
                "λW",
                "λ W",
            ),
            *("{{ 1,6 = x }} W", "${{ −1,6 : donnée }}^2$", "${{ 1,6e3 = 1000 * x }}^2$"),
            r"$1 / {{ 1,6e3 = 1000 * x }}$",
        )
    },
    "halfway, rounded down": ("{{ 0,7 = x - 0.85 }}", 8, "accept écrira 0,75"),
    "halfway, rounded up": ("{{ 0,8 = x - 0.85 }}", 8, "accept écrira 0,75"),
    "small value written as zero": ("{{ 0,00 = x / 400 }}", 8, "accept écrira 0,004"),
    **{
        f"result in code type: {text}": (f"`{text}`", 8, "n’est lié")
        for text in (
            "lam = 9.99",
            "lam=9.99",
            "n == 12",
            "w = [1, 2]",
            "tol=1e-8",
            "f(.5)",
            "x = 1.65",
            "x = 1",
        )
    },
    "pasted output": (block("poids\n[0.5 2]", "text"), 10, "0.5 n’est lié"),
    "pasted session": (block("12", "console"), 9, "12 n’est lié"),
    **{
        f"brace pair forgotten: {text}": (text, 8, "deux paires d’accolades")
        for text in (
            "${9 = x}$",
            "$y^{ −9 == x }$",
            "${(1 ; 2) = x}$",
            "{trois = x}",
            "{ $y$ tient ? x > 2 }",
        )
    },
    "printed dead link": (block("print('[a](absente.md)')"), 9, "lien mort"),
    "printed bad TeX": (block(r"print(r'$\lamda$')"), 8, "TeX incorrect"),
    "printed marker": (block("print('{{ 9,9 = x }}')"), 8, "dans la page elle-même"),
    "other exit code": (block("raise SystemExit(3)", 'python exec="1" returncode="2"'), 9, "SystemExit : 3"),
    "no exit": (block("y = 1", 'python exec="1" returncode="2"'), 8, "devait finir avec le code 2"),
    "interactive": (block(">>> x", 'python exec="1" interactive="1"'), 8, "sans interactive"),
    "name rebound in a hidden block": (block("x = 9.9"), 9, "change x"),
    "array changed in a hidden block": (shown("v = np.ones(2)") + "\n\n" + block("v[0] = 9"), 13, "change v"),
    "name rebound below its marker": ("{{ 9,9 = x }}\n\n" + shown("x = 9.9"), 8, "bloc de la ligne 10"),
    "name rebound below a helper": (block("y = 2 * x") + "\n\n" + shown("x = 9.9"), 8, "bloc de la ligne 12"),
    "name rebound behind a function": (
        "{{ 9,9 = f() }}\n\n" + shown("f = lambda: x; x = 9.9"),
        8,
        "x change",
    ),
    **{
        f"NaN in {value}": (block(f"import types; y = {value}"), 9, "y contient NaN")
        for value in ("{'a': [np.nan]}", "types.SimpleNamespace(a=np.nan)", "np.array([None, np.nan])")
    },
    "box body too shallow": ('!!! note "A"\n   Trois.', 9, "quatre espaces"),
    "box body not indented": ('??? note "A"\nZéro.', 9, "quatre espaces"),
    "box body slipping out": ('!!! note "A"\n    Quatre.\n\n  Deux.', 11, "quatre espaces"),
    "empty link": ("[](index.md)", 8, "serait vide"),
    "empty link to a section": ("## A {#a}\n\n[](#a)", 10, "serait vide"),
    "link without address": ("[a]()", 8, "serait vide"),
    "align": (r"$$\begin{align} a &= b \end{align}$$", 8, "ses propres numéros"),
    "process that dies": (block("import os; os._exit(0)"), 8, "arrêté net"),
    "unknown module": ("Vois M7.", 8, "module inconnu « M7 »"),
    "changed random stream": (
        block(
            "from unittest.mock import patch\nfrom m11 import datasets as d\n"
            "with patch.object(d, '_stream_fingerprint', lambda: 0): d.tilted_cloud()"
        ),
        11,
        "flux aléatoire de numpy a changé",
    ),
}


@pytest.fixture(scope="module")
def reported(new_tiny, run):
    """One build holds every fault, each on its page: quiet and optimised, the likeliest to miss one."""
    tiny = new_tiny()
    assert run("-m", "mkdocs", "build", "-q", cwd=tiny.folder, PYTHONOPTIMIZE="1").returncode == 0
    for rank, (text, _, _) in enumerate(FAULTS.values()):
        tiny.page(text, f"p{rank}.md")
    done = run("-m", "mkdocs", "build", "-q", cwd=tiny.folder, PYTHONOPTIMIZE="1", PYTHONUTF8="1")
    assert done.returncode == 1
    assert not list(tiny.out.rglob("*.html"))
    return done.stderr.splitlines()


@pytest.mark.parametrize("name", FAULTS)
def test_planted_fault_is_caught(reported, name):
    _, line, message = FAULTS[name]
    file = f"docs/p{list(FAULTS).index(name)}.md"
    about_it = [one.strip() for one in reported if one.strip().startswith(f"{file}:")]
    assert any(one.startswith(f"{file}:{line}: ") and message in one for one in about_it), about_it


def test_all_mismatches_are_reported_at_once(tiny):
    tiny.page("{{ 1 = x }}\n{{ 3 = x }}").page("{{ 4 = x }} [a](b.md)", "autre.md")
    assert tiny.failure().startswith("4 fautes")


def test_line_numbers_count_the_front_matter(tiny):
    tiny.write("index.md", "---\ntitle: a\n---\n\n# Titre\n\n1,5\n")
    assert "docs/index.md:7: " in tiny.failure()


@pytest.mark.parametrize("entry", ["gradients", "{topic: a, URL: b}", "{topic: a, url: example.org}"])
def test_badly_described_module_is_named(tiny, entry):
    tiny.config.write_text(tiny.config.read_text().replace("{topic: gradients}", entry))
    assert "dans mkdocs.yml, décris « M4 »" in tiny.page("Vois M4.").failure()


def test_page_in_another_encoding_is_named(tiny):
    (tiny.folder / "docs/index.md").write_bytes("# Été".encode("cp1252"))
    assert "index.md: enregistre ce fichier en UTF-8" in tiny.failure()


def test_only_the_warning_named_in_the_settings_is_let_through(tiny):
    tiny.configure(options="expected_warnings: [connu],")
    tiny.page(block("import warnings\nwarnings.warn('connu de tous')\nwarnings.warn('inconnu')"))
    assert tiny.failure().splitlines()[1:] == ["docs/index.md:11: avertissement UserWarning : inconnu"]


def test_warning_from_mkdocs_itself_fails_even_when_quiet(tiny, run):
    tiny.config.write_text(tiny.config.read_text() + "nav: [index.md, absente.md]\n")
    done = run("-m", "mkdocs", "build", "-q", cwd=tiny.folder)
    assert done.returncode == 1
    assert "absente.md" in done.stderr
