from m11.exercises import check
from m11.exercises.questions import NUMBERS, question


def submit(page, number, texts):
    form = page.locator(f'.answer[data-exercise="{number}"]')
    for field, text in zip(form.locator("input").all(), texts, strict=True):
        field.fill(text)
    field.press("Enter")
    return form.get_attribute("data-status"), " ".join(form.get_by_role("status").inner_text().split())


def test_every_box_agrees_with_the_checker(visit):
    page = visit("pratique/exercices/")
    for number in NUMBERS:
        asked = question(number)
        for values in [asked.expected, [999] * len(asked.expected), *(wrong for wrong, _ in asked.mistakes)]:
            status, reply = submit(page, number, [f"{value:.6f}".replace(".", ",") for value in values])
            feedback = check(number, values)
            assert status == feedback.status
            assert " ".join(feedback.hint.split()) in reply


def test_answers_are_read_as_people_type_them(visit):
    page = visit("pratique/exercices/")
    for text in ("0,5025", "0.5025", " 0, 5025\u00a0", ",5025", "+5,025e-1"):
        assert submit(page, 1, [text])[0] == "right"
    assert submit(page, 1, ["−0,5025"]) == submit(page, 1, ["-0.5025"]) != submit(page, 1, ["7"])
    replies = dict(submit(page, 1, [text]) for text in (" ", "<b>0x1</b>", "7"))
    assert list(replies) == ["untried", "unreadable", "wrong"]
    assert "<b>0x1</b>" in replies["unreadable"]
    assert submit(page, 2, ["0", "", "3", "4", "5"])[0] == "untried"


def test_every_quiz_option_explains_itself_and_links_to_a_lesson(visit):
    questions = visit("pratique/bilan/").locator(".question").all()
    assert len(questions) == 14
    for one in questions:
        assert one.locator("p:visible").count() == 0
        verdicts = []
        for option in one.get_by_role("radio").all():
            option.check()
            verdicts.append(one.locator("p:visible").inner_text()[0])
            assert "/cours/" in one.locator("p:visible a").get_attribute("href")
        assert sorted(verdicts) == ["✓", "✗", "✗"]
