"""The course away from its site: the hand-out opened from a disk, and what a printer receives."""

import io
import re
import shutil

import pytest
from pypdf import PdfReader


def printed(page):
    """The text of each sheet, without any space: a PDF does not keep them."""
    document = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    assert {(round(sheet.mediabox.width), round(sheet.mediabox.height)) for sheet in document.pages} == {
        (595, 842)
    }
    return [squeezed(sheet.extract_text()) for sheet in document.pages]


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(scope="module")
def handout(chromium, site, tmp_path_factory):
    file = shutil.copy(site / "m11-cours.html", tmp_path_factory.mktemp("clé usb") / "cours.html")
    page, requests = chromium.new_page(viewport={"width": 360, "height": 800}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    yield page
    page.close()
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]


def test_the_home_page_downloads_one_small_file(visit):
    page = visit("")
    with page.expect_download() as started:
        page.get_by_role("link", name="Télécharger le cours").click()
    assert started.value.suggested_filename == "m11-cours.html"
    assert 200_000 < started.value.path().stat().st_size < 2_000_000


def test_it_has_every_figure_and_no_script_or_control(handout, articles):
    taken = [url for url in articles if url.startswith(("cours/", "pratique/exercices/"))]
    assert handout.locator("figure:visible").count() == sum(len(articles[u].select("figure")) for u in taken)
    assert handout.locator("script, :is(input, button, textarea):visible").count() == 0
    assert handout.evaluate("document.fonts.load('1em \"M11 Math\"').then((found) => found.length)") == 1
    assert handout.evaluate("document.documentElement.scrollWidth") == 360


def test_each_link_has_one_target(handout):
    ids = handout.eval_on_selector_all("[id]", "all => all.map((one) => one.id)")
    links = handout.eval_on_selector_all("a[href]", "all => all.map((one) => one.getAttribute('href'))")
    inner = {link[1:] for link in links if not link.startswith("https://")}
    assert len(ids) == len(set(ids))
    assert len(inner) > 100 and inner <= set(ids)


def test_printed_sheets_are_numbered_and_cut_no_figure_or_block(handout):
    # A word at each end of everything that must stay whole, laid over it so that nothing moves.
    count = handout.evaluate("""() => {
        const whole = [...document.querySelectorAll("figure, [data-runnable], .equation, .question")];
        whole.forEach((element, rank) => {
            element.style.position = "relative";
            for (const side of ["top", "bottom"]) {
                const style = `position:absolute;left:0;${side}:0;font:4px Arial`;
                element.insertAdjacentHTML("beforeend", `<i style="${style}">${side}${rank}x</i>`);
            }
        });
        return whole.length;
    }""")
    sheets = printed(handout)
    assert count > 100
    for rank in range(count):
        (sheet,) = (sheet for sheet in sheets if f"top{rank}x" in sheet)
        assert f"bottom{rank}x" in sheet
    # The margins come first: the title of the part, then the sheet's number.
    titles = [squeezed(title) for title in handout.locator("main h1").all_inner_texts()]
    for number, sheet in enumerate(sheets[2:], start=3):
        assert sheet.startswith(tuple(f"{title}{number}" for title in titles))


def test_only_what_the_reader_opened_is_printed(visit):
    page = visit("pratique/exercices/")
    page.locator("details.solution > summary").nth(1).click()
    for _ in range(2):
        text = "".join(printed(page))
        assert re.findall(r"Exercice(\d)\W*Juste", text) == ["2"]
        assert page.locator("details[open]").count() == 1


def test_the_summary_fits_one_sheet(visit):
    page = visit("reference/fiche/")
    lessons = page.locator(".fiche > section").all()
    assert len(lessons) == 8 and all(lesson.locator("li").count() for lesson in lessons)
    assert len(printed(page)) <= 2
