"""An explorer's own script is run in every state: its bugs are caught like Python's."""

import re
import sys
from pathlib import Path
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from m11.explorers.spec import Choice, Explorer, Slider, steps
from m11.figures import style
from m11.french import number
from m11.site.check.pictures import differences, record
from m11.site.render.pictures import files, html
from m11.site.run.pictures import read

SCRIPT = """import { Plot, number } from "../m11/scripts/scene.js";
import { twice as double } from "./helper.js";

export function draw(data, { value }) {
  const plot = new Plot({ xlim: [0, 10], ylim: [0, 10] });
  plot.line([[0, 5], [10, 5]], { name: "sol", color: "green" });
  plot.mark([double(value.t), data.height], { name: "bille" });
  plot.label([8, 5], "le sol", { of: "sol" });
  const readout = { Double: number(double(value.t), 1) };
  /* more */
  return { plots: [plot], message: value.t > 3 ? "loin" : "près", readout };
}
"""
CROWD = "for (let k = 0; k < 1681; k++) plot.mark([(k % 41) / 4, Math.floor(k / 41) / 4], { name: 'foule' });"
T = Slider("t", "Temps", steps(0, 4, 0.5), 1)


@pytest.fixture
def play(tmp_path):
    folder = tmp_path / "docs é" / "assets" / "explorers"
    folder.mkdir(parents=True)
    (folder / "helper.js").write_text("export const twice = (x) => 2 * x;\n")

    def play(more="", *, swap=("", ""), controls=(T,), **data):
        source = SCRIPT.replace("/* more */", more).replace(*swap)
        (folder / "toy.js").write_text(source, encoding="utf-8-sig", newline="\r\n")
        explorer = Explorer("toy", controls, {"height": 2, **data})
        return read(explorer, name="fig", docs=folder.parents[1])

    return play


def test_drawn_is_the_opening_state_and_reaches_the_others(play):
    drawn = play()[1]
    assert (drawn["bille"].tolist(), drawn.message, drawn.readout) == ([2, 2], "près", {"Double": "2,0"})
    assert (drawn.at(t=3.5).number("Double"), drawn.at(t=3.5).message) == (7, "loin")
    assert sorted(state["bille"][0] for state in drawn.states) == list(range(9))
    with pytest.raises(ValueError, match=r"ne passe pas par 1\.74"):
        drawn.at(t=1.74)
    with pytest.raises(ValueError, match="pas de commande « u »"):
        drawn.at(u=1)


def test_a_choice_asked_for_a_number_is_answered_like_a_slider(play):
    drawn = play("readout.Choix = value.c;", controls=(T, Choice("c", "Choix", ("a", "b"))))[1]
    assert drawn.at(c="b").readout["Choix"] == "b"
    with pytest.raises(ValueError, match="« c » ne passe pas par 1"):
        drawn.at(c=1)


def test_many_states_are_sampled_and_any_can_be_asked_for(play):
    controls = (Slider("t", "t", steps(0, 4, 0.1), 1), Slider("u", "u", steps(0, 4, 0.1), 2))
    drawn = play(swap=("data.height", "value.u"), controls=controls)[1]
    checked = {tuple(state.value.values()) for state in drawn.states}
    assert len(checked) < 150
    assert {(0, 0), (4, 0), (0, 4), (4, 4), *((t, 2) for t in steps(0, 4, 0.1))} <= checked
    assert (0.3, 0.7) not in checked
    assert drawn.at(t=0.3).at(u=0.7)["bille"].tolist() == [0.6, 0.7]


@pytest.mark.parametrize(
    ("change", "element"),
    [
        ({"swap": ("data.height", "data.height + (value.t === 3.5) * 0.1")}, "états, points « bille »"),
        ({"swap": ("> 3", ">= 3")}, "états, message"),
        ({"swap": ('"green"', 'value.t ? "green" : "blue"')}, "états, trait « sol »"),
        ({"more": 'if (value.t === 4) readout.Double = "8,1";'}, "états, relevé « Double »"),
        ({"more": "if (value.t === 4) plot.area([[0, 0], [1, 1], [0, 1]]);"}, "états, zone"),
        ({"unused": np.arange(20.0) ** 2}, "donnée unused"),
        ({"controls": (Slider("t", "Durée", T.values, 1),)}, "commande t"),
    ],
)
def test_a_change_in_a_single_state_is_named(play, change, element):
    reference = record(play(unused=np.arange(20.0))[0])
    changes = differences(play(**{"unused": np.arange(20.0), **change})[0], reference)
    assert element in changes[0]


def test_rounding_noise_changes_nothing(play):
    assert differences(play(height=2 + 1e-9, zero=-1e-17)[0], record(play(zero=0.0)[0])) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"more": "const = 1;"}, "toy.js:10 : SyntaxError"),
        ({"more": "if (value.t === 4) missing();"}, "toy.js:10 : ReferenceError.*pour t = 4"),
        ({"swap": ("twice as", "thrice as")}, "« thrice » n’est pas exporté"),
        ({"swap": ("export function", "function")}, "« draw » n’est pas exporté"),
        ({"swap": ("helper.js", "absent.js")}, "absent.js n’existe pas"),
        ({"swap": ("{ twice as double }", "* as helper")}, r"toy.js:2 : .* ne lit pas « import \* as helper"),
        ({"swap": ("{ Plot, number }", "scene")}, "toy.js:1 : .* ne lit pas « import scene from"),
        ({"swap": ("export", "export default")}, "toy.js:4 : .* ne lit pas « export default function"),
        ({"swap": ("export", "export { draw };")}, "toy.js:4 : .* ne lit pas « export { draw }"),
        ({"more": f"if (value.t === 3) {CROWD}"}, "« le sol » n’a pas la place.*pour t = 3"),
        ({"more": "plot.line([[0, 0], [1, 1 / value.t]]);"}, "NaN ou l’infini .pour t = 0"),
        ({"more": "readout.Autre = data.absent;"}, "une valeur manque"),
        ({"more": "readout.Autre = number(Math.sqrt(3 - value.t), 2);"}, "une valeur manque.*3.5"),
        ({"more": 'plot.mark([3 * value.t, 1], { name: "a" });'}, "« a » sort du repère .pour t = 3.5"),
        ({"more": 'plot.mark([1, 1], { color: "red" });'}, "couleur inconnue"),
        ({"more": 'plot.label([2, 5], "dessus", { side: "center" });'}, "« sol » traverse"),
        ({"more": 'plot.label([2, 9], "perdue", { of: "sol" });'}, "loin de « sol »"),
        ({"more": 'plot.label([20, 5], "dehors");'}, "« dehors » n’a pas la place"),
        ({"more": "plot.shapes.length = 0;"}, "ne dessine rien"),
        ({"swap": ("[plot]", "value.t > 3 ? [plot, plot] : [plot]")}, "repères passe de 1 à 2 .pour t = 3.5"),
        ({"height": float("nan")}, "contiennent NaN"),
        ({"height": {1, 2}}, "set"),
        ({"controls": (T, Choice("c", "Choix", ("a", "b")))}, "« c » ne change"),
        ({"controls": (Slider("t", "t", [0, 1], 0.5),)}, "ne passe pas"),
        ({"controls": (T, T)}, "même clé"),
    ],
)
def test_a_faulty_explorer_is_refused(play, change, cause):
    with pytest.raises(ValueError, match=cause):
        play(**change)


def test_a_label_steps_aside_from_lines(play):
    cross = "plot.line([[0, 8], [10, 8]]); plot.line([[5, 6], [5, 10]]);"
    svg = fromstring(files(play(f'{cross} plot.label([5, 8], "ici");')[0], "")[".svg"])
    label = next(element for element in svg.iter() if element.text == "ici")
    assert float(label.get("dx")) > 0 > float(label.get("dy"))


def placed(picture, text):
    """Where a label is hung in the published image, and which way its text runs."""
    label = next(one for one in fromstring(files(picture, "")[".svg"]).iter() if one.text == text)
    return float(label.get("dx")), float(label.get("dy")), label.get("text-anchor")


@pytest.mark.parametrize("obstacle", ['mark([5.8, 8], { name: "b" })', "handle([5.8, 8], () => ({}))"])
def test_a_label_leaves_its_side_rather_than_cover_a_named_point_or_a_handle(play, obstacle):
    label = 'plot.label([5, 8], "par ici", { side: "e" });'
    assert placed(play(label)[0], "par ici") == (6, 4.5, "start")
    _, dy, anchor = placed(play(f"{label} plot.{obstacle};")[0], "par ici")
    assert anchor == "end" or abs(dy - 4.5) > 10


def test_the_name_of_a_point_keeps_away_from_another_point(play):
    named = 'plot.mark([5, 8], { name: "a" }); plot.label([5, 8], "le point a", { of: "a" });'
    assert placed(play(named)[0], "le point a")[2] == "start"
    assert placed(play(named + 'plot.mark([6, 7.35], { name: "b" });')[0], "le point a")[:2] != (7, 4.5)


def test_a_label_may_follow_its_point_out_of_the_plot(play):
    assert play('plot.label([1 + 5 * value.t, 8], "fuyante");')[1].at(t=4).texts["fuyante"][0] == 21


def test_a_reference_stored_by_the_last_release_holds(play):
    reference = (Path(__file__).parent / "released.figures" / "fig-toy.txt").read_text(encoding="utf-8")
    assert differences(play()[0], reference) == []


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_v8_failing_to_start_is_reported_as_that(tiny, run):
    block = 'from m11.explorers.spec import Explorer\nExplorer("toy")'
    tiny.page(f'```python exec="1" figure="Rien."\n{block}\n```\n/// figure-caption | #fig-a\nRien.\n///')
    limited = 'ulimit -v 8000000; exec "$0" -m m11 verify -f "$1"'
    done = run("-c", limited, sys.executable, tiny.config, python="sh")
    assert "index.md:8: ValueError : V8, qui dessine les explorateurs, ne démarre pas" in done.stderr


def test_the_opening_scene_is_in_the_page_and_texts_stay_text(play):
    picture = play("readout[data.text] = data.text; plot.label([1, 8], data.text);", text="</script><i>")[0]
    page = html(picture, "Une bille.", "../")
    assert 'data-explorer="../assets/explorers/toy.js"' in page
    assert (page.count("</script>"), "<i>" in page, "le sol" in page) == (1, False, True)
    assert "</script><i>" in set(fromstring(files(picture, "Une bille.")[".svg"]).itertext())


def test_the_first_slider_comes_right_under_the_plots(play):
    picture = play("readout.Choix = value.c;", controls=(Choice("c", "Choix", ("a", "b")), T))[0]
    assert re.findall(r'<input type="(\w+)"', html(picture, "", "")) == ["range", "radio", "radio"]


def test_a_scene_without_controls_is_a_fixed_figure(play):
    page = html(play(swap=("value.t", "1"), controls=())[0], "Une bille.", "")
    assert ("le sol" in page, "<form" in page) == (True, False)


def test_numbers_are_written_as_python_writes_them(play):
    values = [0, -1e-9, 1234.5678, -0.0626, 1e6]
    more = "data.values.forEach((x, k) => (readout[`n${k}`] = number(x, 3))); readout.tiny = number(-1.6e-8);"
    drawn = play(more, values=values)[1]
    assert [drawn.readout[f"n{k}"] for k in range(5)] == [number(x, ".3f") for x in values]
    assert (drawn.readout["tiny"], drawn.number("tiny")) == ("−1,6 × 10⁻⁸", -1.6e-8)


def test_scenes_figures_and_theme_share_one_palette(root):
    assets = root / "m11/site/assets"
    script, sheet = (
        (assets / file).read_text(encoding="utf-8")
        for file in ("scripts/scene-svg.js", "styles/pictures.css")
    )
    colors = dict(re.findall(r'(\w+): "(#\w{6})"', script))
    assert len(colors) == 9
    for name, code in colors.items():
        assert getattr(style, name.upper()) == code
        assert all(f'[{part}="{code}"] {{ {part}: var(--{name}); }}' in sheet for part in ("fill", "stroke"))


def test_the_example_of_the_manual_builds_once_accepted(tiny, root):
    manual = (root / "docs/projet/figures.md").read_text(encoding="utf-8")
    script = re.search(r'(?s)ramp\.js"\n(.*?)```', manual)[1]
    tiny.page(re.search(r"(?s)````text\n(.*?)````", manual)[1]).write("assets/explorers/ramp.js", script)
    tiny.m11("accept")
    tiny.build()
    assert "la bille" in (tiny.out / "fig-rampe.svg").read_text(encoding="utf-8")
    tiny.write("assets/explorers/ramp.js", script.replace('"blue"', '"green"'))
    assert "#fig-rampe : trait « rampe »" in tiny.failure()
