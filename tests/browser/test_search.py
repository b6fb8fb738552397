"""Search, through the theme's own box."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from .conftest import landed, search

# Types each query in turn; gives, for each, the best passage of every page in the order shown.
ASK = """async (queries) => {
    const box = document.forms.search.query, answers = [];
    const ask = (query) => new Promise((done) => {
        const watcher = new MutationObserver(() => done(watcher.disconnect()));
        watcher.observe(document.querySelector(".md-search-result__meta"), { childList: true });
        box.value = query;
        box.dispatchEvent(new KeyboardEvent("keyup"));
    });
    const score = (link) => link.firstElementChild.dataset.mdScore;
    for (const query of queries) {
        await ask(query + " ".repeat(answers.length % 2));  // the theme ignores a repeated query
        answers.push([...document.querySelectorAll(".md-search-result__item")].map((item) => {
            const [best] = [...item.querySelectorAll(":scope > a")].sort((a, b) => score(b) - score(a));
            return { href: best.href, missing: best.querySelectorAll("del").length };
        }));
    }
    return answers;
}"""


@pytest.fixture
def ask(visit, base):
    page = visit("reference/conventions/", viewport={"width": 1280, "height": 800})
    page.get_by_role("textbox", name="Rechercher").click()
    expect(page.locator(".md-search-result__meta")).not_to_contain_text("Initiali")

    def ask(*queries):
        answers = page.evaluate(ASK, queries)
        return [[(one["href"].removeprefix(base), one["missing"]) for one in found] for found in answers]

    ask.page = page
    return ask


def test_every_name_in_the_glossary_leads_to_the_section_that_teaches_it(ask, articles):
    taught = {}
    for term in articles["reference/glossaire/"].select("dt"):
        section = urljoin("/reference/glossaire/", term.find_next("dd").select("a")[-1]["href"])[1:]
        for name in re.split("[,·]", term.get_text()):
            assert taught.setdefault(name.strip(), section) == section, f"two sections claim {name}"
    assert {"ACP", "sparsity", "Contrainte active"} <= taught.keys()
    assert {name: found[0][0] for name, found in zip(taught, ask(*taught), strict=True)} == taught


def test_spelling_number_and_small_words_do_not_matter(ask):
    for spellings in (
        ("ligne de niveau", "les lignes de niveaux", "LIGNE NIVEAU"),
        ("régularisation L₁", "regularisations l1", "qu’est-ce que la régularisation L1 ?"),
        ("optimum", "l'optimum", "à l’optimum"),
        ("orthogonal", "orthogonaux"),
        ("λ", "lambda"),
    ):
        first, *others = ask(*spellings)
        assert first and all(other == first for other in others), spellings
    assert ask("a", "de la", "zzzzzzzzz") == [[], [], []]


def test_unfinished_word_is_enough(ask):
    (found,) = ask("sous-grad")
    assert found[0][0] == "cours/seuillage/#sous-gradient"


def test_a_misspelt_query_finds_what_the_right_one_finds(ask):
    meant = {
        "lagrnage": "lagrange",
        "laso": "lasso",
        "seuilage": "seuillage",
        "ridje": "ridge",
        "parssimonie": "parcimonie",
        "régularisatoin": "régularisation",
        "vecteurs de suport": "vecteurs de support",
        "weightdecay": "weight decay",
        "sousgradient": "sous-gradient",
        "exercice3": "exercice 3",
    }
    right = ask(*meant.values())
    assert all(right)
    assert dict(zip(meant, ask(*meant), strict=True)) == dict(zip(meant, right, strict=True))
    assert ask("pizza", "l7") == [[], []]


def test_a_word_of_the_course_is_not_taken_for_its_neighbour(ask):
    for word in ("point", "pointe", "marge", "large", "entrée", "prix"):
        ask(word)
        marked = ask.page.locator(".md-search-result mark").all_text_contents()
        assert {one.lower().removesuffix("s") for one in marked} == {word}
    assert ask("entre") == [[]]


def test_names_that_javascript_gives_every_object_are_ordinary_words(read_module):
    page = read_module("mots/")
    for word in ("constructor", "toString", "valueOf"):
        search(page, word)
        expect(page.locator(".md-search-result mark")).to_have_text(word)
        page.keyboard.press("Escape")


@pytest.mark.parametrize("width", [360, 1280])
def test_result_on_the_page_being_read_is_reached_and_back_returns(visit, width):
    page = visit("cours/svm/", viewport={"width": width, "height": 800}, is_mobile=width == 360)
    for choose in (page.locator(".md-search-result a[href$='svm/#marge-souple']").click, None):
        page.evaluate("scrollTo(0, 500)")
        search(page, "marge souple")
        expect(page.locator(".md-search-result a[href$='svm/#marge-souple']")).to_be_visible()
        if choose:
            choose()
        else:
            page.keyboard.press("Enter")
        assert landed(page, "marge-souple")
    page.go_back()
    page.wait_for_function("Math.abs(scrollY - 500) < 150")


def test_results_with_every_word_come_first(ask):
    for found in ask("lasso pearson", "marge charnière complémentarité", "seuillage gradient proximal"):
        missing = [count for _, count in found]
        assert missing == sorted(missing) and missing[0] < missing[-1]


def test_lessons_rank_above_the_manual(ask):
    answers = ask("équation", "tableau", "version", "bloc", "page")
    orders = [[address.split("/")[0] for address, _ in found] for found in answers]
    contested = [folders for folders in orders if {"cours", "projet"} <= set(folders)]
    assert contested
    for folders in contested:
        assert "cours" not in folders[folders.index("projet") :]


def test_a_page_is_found_by_its_title_and_a_function_by_its_name(ask):
    proof, function = ask("vérification", "logistic_path")
    assert proof[0][0] == "reference/verification/"
    assert ("reference/api/#m11.logistic_path", 0) in function[:3]


def test_a_lesson_and_an_exercise_are_found_by_their_number(ask):
    best = [found[0][0] for found in ask("leçon 4", "exercice 3")]
    assert best == ["cours/geometrie/", "pratique/exercices/#ex-3"]


def test_the_query_stays_text(ask):
    ask("lasso <img src=x>")
    expect(ask.page.locator(".md-search-result mark").first).to_have_text(re.compile("lasso", re.I))
    expect(ask.page.locator(".md-search-result img")).to_have_count(0)


def test_index_is_fetched_at_the_first_letter_and_again_after_a_failure(visit, base):
    page, attempts = visit("reference/conventions/"), []

    def flaky(route):
        attempts.append(route.request.url)
        route.abort() if len(attempts) == 1 else route.continue_()

    page.context.route("**/passages.json", flaky)
    page.reload(wait_until="networkidle")
    assert attempts == []
    page.locator(".md-header__button[for=__search]").click()
    page.keyboard.type("m")
    expect(page.locator(".md-search-result__item")).to_contain_text("n’a pas pu se charger")
    page.keyboard.type("arges")
    expect(page.locator(".md-search-result__item a[href$='svm/#marge']")).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url(base + "cours/svm/#marge")
