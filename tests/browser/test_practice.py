import json
import re

import pytest

from m11.exercises import check
from m11.exercises.checker import M11

SUBMIT = """([number, attempts]) => attempts.map((texts) => {
  const form = document.querySelector(`.answer[data-exercise="${number}"]`);
  form.querySelectorAll("input").forEach((input, k) => (input.value = texts[k]));
  form.requestSubmit();
  return [form.dataset.status, form.querySelector("[role=status]").innerText.replace(/\\s/g, " ").trim()];
})"""
TRY_EACH_OPTION = """(questions) => questions.map((question) => {
  const visible = () => [...question.querySelectorAll("p")]
    .filter((p) => p.checkVisibility()).map((p) => [p.innerText, p.querySelector("a").href]);
  return [visible(), ...[...question.querySelectorAll("input")].map((option) => (option.click(), visible()))];
})"""
TYPED = [
    "C = 0,056",
    "623 vecteurs",
    " 0, 5025\u00a0",
    ",5025",
    "+5,025e-1",
    "−0,5",
    "3/2",
    "<b>$&0x1</b>",
    "1/0",
    *("1,3×10⁻³", "1.3*10**(-3)", "10⁻³", "½", "1 ½", "⅓", "t ≤ 2", "(1,5", "2²", "1⅓", "2(3)"),
]


def test_every_box_answers_as_the_checker_does(visit):
    page = visit("pratique/exercices/")
    for number, key in M11.keys.items():
        values = [key.answer, *(mistake["values"] for mistake in key.mistakes.values())]
        values += [[round(value, digits) for value in key.answer] for digits in range(5)]
        attempts = [[str(value).replace(".", ",") for value in one] for one in values]
        attempts += [[text, *attempts[0][1:]] for text in TYPED]
        for texts, (status, reply) in zip(attempts, page.evaluate(SUBMIT, [number, attempts]), strict=True):
            feedback = check(number, texts)
            assert (status, f"Exercice {number} {reply}") == (feedback.status, str(feedback))


def test_the_boxes_at_fault_are_marked(visit):
    form = visit("pratique/exercices/").locator('.answer[data-exercise="2"]')
    fields = form.locator("input").all()
    for texts, status, marked in [
        ("0 345", "untried", [1]),
        ("01344", "wrong", [1, 4]),
        ("02345", "right", []),
    ]:
        for field, text in zip(fields, texts, strict=True):
            field.fill(text)
        field.press("Enter")
        assert form.get_attribute("data-status") == status
        assert [
            k for k, field in enumerate(fields) if field.get_attribute("aria-invalid") == "true"
        ] == marked


def test_every_quiz_option_explains_itself_and_links_to_a_lesson(visit):
    questions = visit("pratique/bilan/").locator(".question").evaluate_all(TRY_EACH_OPTION)
    assert questions
    for before, *options in questions:
        assert before == []
        assert sorted(text[0] for ((text, _),) in options) == ["✓", "✗", "✗"]
        assert all("/cours/" in link for ((_, link),) in options)


def test_a_downloaded_notebook_leads_back_to_the_site(visit, base):
    page = visit("pratique/tp/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Télécharger le carnet").click()
    assert download.value.suggested_filename == "m11-tp.ipynb"
    text = "".join(
        "".join(cell["source"]) for cell in json.loads(download.value.path().read_bytes())["cells"]
    )
    addresses = {one.partition("#")[0] for one in re.findall(r'(?:\]\(|urlopen\(")([^)"]+)', text)}
    assert any("/paquet/" in address for address in addresses)
    assert all(address.startswith(base) and page.request.get(address).ok for address in addresses)


@pytest.mark.parametrize("address", ["pratique/tp/", "pratique/tp-corrige/"])
def test_a_solutions_copy_button_copies_the_solution(visit, address):
    page = visit(address, permissions=["clipboard-read", "clipboard-write"])
    page.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
    page.locator("details, .jp-CodeCell").filter(has_text="check(1,").get_by_role(
        "button", name="Copier"
    ).click()
    assert page.evaluate("navigator.clipboard.readText()").strip().endswith("check(1, gain)")


def test_no_code_to_run_scrolls_sideways_on_a_phone(visit, base, articles):
    page, wide = visit(""), []
    for address in [address for address, article in articles.items() if article.select("[data-runnable]")]:
        page.goto(base + address)
        page.evaluate("document.querySelectorAll('details').forEach((box) => (box.open = true))")
        page.wait_for_selector("textarea", state="attached")
        wide += page.locator("[data-runnable] :is(pre > code, textarea)").evaluate_all(
            "all => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.value ?? e.innerText)"
        )
    assert wide == []
