"""The hand-out, the one-sheet summary and the reading times, on a module small enough to count by hand."""

import base64

import pytest
from bs4 import BeautifulSoup

HANDOUT = "m11-handout: {file: poly.html, pages: [cours/, exercices/], appendix: [mots/]}, "
LESSON = """
## Idée {#idee}

Vois [l’autre leçon](b.md#idee), [l’accueil](../index.md) et un [mot](../mots.md). ![Un point](../point.svg)

$$
a = b
$$ {#eq-citee Citée}

$$
c = d
$$ {#eq-autre Autre}

!!! essaie "Essaie"
    Parie sur papier.

    Tire le curseur.
    { .ecran }

## Détour {#detour .plus-loin}

Texte replié.

### Dedans {#dedans}

Encore replié.

## À retenir {#retenir}

- L’essentiel tient dans [](#eq-citee).
"""
EXERCISES = """# Exercices

## Premier {#ex}

Énoncé.

??? indice "Indice"
    Un coup de pouce.

??? solution "Solution"
    La réponse secrète.

/// question | q7
Vrai ou faux ?

[ ] Faux.
:   Raison fausse.

[x] Vrai.
:   Raison juste.
///
"""
POINT = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def read(file):
    return BeautifulSoup(file.read_text(encoding="utf-8"), "html.parser")


@pytest.fixture(scope="module")
def module(new_tiny):
    tiny = new_tiny().configure(HANDOUT)
    with tiny.config.open("a", encoding="utf-8") as config:
        config.write("draft_docs: /cours/brouillon.md\nexclude_docs: /cours/examen.md\n")
    tiny.write("cours/brouillon.md", "# Confidentiel\n").write("cours/examen.md", "# Confidentiel\n")
    tiny.page("[A](cours/a.md){ .timed } [B](cours/b.md){ .timed } [Tout](poly.html)")
    tiny.page(LESSON, "cours/a.md").write("point.svg", POINT)
    words = "mot " * 358
    tiny.write(
        "cours/b.md", f"# B\n\n## Idée {{#idee}}\n\n{words}\n\n## Loin {{#loin .plus-loin}}\n\n{words}\n"
    )
    tiny.write("exercices.md", EXERCISES).write("mots.md", "# Mots\n\nUne définition.\n")
    tiny.write("fiche.md", '# Fiche\n\n<div class="fiche"></div>\n').build()
    return tiny


def test_a_fold_runs_to_the_next_heading_of_its_level(module):
    page = read(module.out / "cours/a/index.html")
    fold = page.select_one("#detour + details.plus-loin:not([open])")
    assert fold.select_one("#dedans") and "Encore replié" in fold.text
    assert fold.find_next_sibling()["id"] == "retenir"


def test_answers_come_after_every_question_and_before_the_appendix(module):
    text = read(module.out / "poly.html").main.text
    order = ["Texte replié", "Énoncé", "1. Vrai ou faux", "coup de pouce", "réponse secrète", "réponse B"]
    places = [text.index(passage) for passage in [*order, "Raison fausse", "Une définition"]]
    assert places == sorted(places)


def test_it_holds_neither_hidden_pages_nor_what_needs_a_screen(module):
    text = read(module.out / "poly.html").body.text
    assert "Parie sur papier" in text
    assert not any(passage in text for passage in ("Confidentiel", "Tire le curseur", "Copier", "preuves"))


def test_links_lead_to_the_same_passage_and_images_are_inside(module):
    book = read(module.out / "poly.html")

    def target(text):
        return book.find(id=book.main.find("a", string=text)["href"][1:])

    assert target("l’autre leçon").find_parent("section").h1.text == "B"
    assert "Une définition" in target("mot").text
    assert target("Solution").find_next_sibling().text == "La réponse secrète."
    assert not book.find("a", string="l’accueil").has_attr("href")
    assert base64.b64decode(book.img["src"].removeprefix("data:image/svg+xml;base64,")).decode() == POINT


def test_the_sheet_takes_each_summary_with_the_equations_that_it_cites(module):
    sheet = read(module.out / "fiche/index.html").select_one(".fiche")
    assert [formula.text for formula in sheet.select("math")] == ["a=b"]
    assert "L’essentiel tient" in sheet.li.text
    assert sheet.li.a["href"] == "../cours/a/#eq-citee"


def test_a_reading_time_leaves_out_what_is_folded(module):
    # A: a block, two formulas and some thirty words. B: 361 words.
    times = [note.text for note in read(module.out / "index.html").select(".timed + small")]
    assert times == ["≈\u00a02\u00a0min", "≈\u00a03\u00a0min"]


def test_an_exercise_in_a_fold_keeps_its_answer_for_the_end_under_its_whole_title(tiny):
    tiny.configure("m11-handout: {file: poly.html, pages: [exercices/]}, ")
    tiny.write("exercices.md", EXERCISES.replace("Premier {#ex}", "Un *vrai* défi {#ex .plus-loin}")).build()
    book = read(tiny.out / "poly.html")
    assert "réponse secrète" not in book.select_one("#exercices").text
    heading = book.find(id=book.main.find("a", string="Solution")["href"][1:])
    assert (heading.text, heading.find_next_sibling().text) == ("Un vrai défi", "La réponse secrète.")


def test_a_summary_without_a_list_and_a_stray_timed_link_are_both_faults(tiny):
    tiny.configure("m11-handout: {file: poly.html}, ")
    tiny.page('[Ici](index.md){ .timed }\n\n<div class="fiche"></div>')
    errors = tiny.write("cours/a.md", "# A\n\n## À retenir {#retenir}\n\nRien.\n").failure()
    assert "/cours/a/ : « À retenir » doit contenir une liste" in errors
    assert "un lien .timed mène à une page du polycopié" in errors


def test_one_page_can_be_verified_alone(module):
    assert module.m11("verify", "cours/b")[0] == 0


def test_a_setting_that_names_no_page_is_refused(tiny):
    assert "aucune page du menu n’a une adresse en « cours/ »" in tiny.configure(HANDOUT).failure()
