import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from m11.exercises import Checker, check, reading
from m11.exercises.checker import M11

KEYS = M11.keys


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        *((1, form) for form in (0.5025, "0,5025", " 0. 5025\u00a0", np.float32(0.5025), [0.5025])),
        *((2, form) for form in ([0, 2, 3, 4, 5], np.array([0, 2, 3, 4, 5]), "0;2;3;4;5", "[0, 2, 3, 4, 5]")),
        *((3, form) for form in (0.26, 0.2645, 0.273, np.array([[0.2645]]))),
        *((4, form) for form in (623, "623 vecteurs de support.", np.int64(623))),
        *((5, form) for form in (32, "31,6 %", "Environ 32 %")),
        *((6, form) for form in (0.056, "5,61e-2", "C = 0,056", "C ≈ 0,056")),
        *((7, form) for form in ((1.5, 0.5, 3, 0), "x = 3/2 ; y = 1/2 ; μ₁ = 3 ; μ₂ = 0", "1,5, 0,5, 3, 0")),
        *((8, form) for form in (0.0013, "0,001298", 1 / (3500 * 0.2201))),
        *((9, form) for form in ([2, 2.5, 0.5], (2, (2.5, 0.5)), [2, np.array([2.5, 0.5])])),
        *((9, form) for form in ("t ≤ 2 ; (2½ ; ½)", ["t ≤ 2", "5/2", "½"])),
        (8, "1,3×10⁻³"),
    ],
)
def test_reference_answers_are_right(number, answer):
    assert check(number, answer).status == "right"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((blank, "untried") for blank in (..., None, "  ", [...])),
        *(
            (odd, "unreadable")
            for odd in ("un demi", np.nan, [0.1, 0.2], {}, [], "1,2,3", "1/0", "1e999", True)
        ),
        *((odd, "unreadable") for odd in ("0,5025 ou 0,6", print, [[1], [2, 3]], np.ones((50, 50)))),
        *((wrong, "wrong") for wrong in (0.503, "−0,5025", 0)),
    ],
)
def test_statuses_are_told_apart(answer, status):
    assert check(1, answer).status == status


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((form, 0.0013) for form in ("1,3 × 10⁻³", "1,3x10^-3", "1.3*10**(-3)", "C ≤ 1,3·10^−3", "1,3E-3")),
        *(("10⁻³", 0.001), ("−10²", -100), ("-½", -0.5), ("1 ½", 1.5), ("⅓", 1 / 3), ("0 < t < 2", 2)),
        *((form, np.nan) for form in ("2²", "1⅓", "110^2", "2(3)", "(2)(3)", "2×3", "1₂", "1 1/2", "0,5½")),
    ],
)
def test_a_number_is_read_as_it_is_written_on_paper_or_not_at_all(text, value):
    assert reading.number(text) == pytest.approx(value, nan_ok=True)


def test_another_modules_keys_leave_those_of_m11_alone(tmp_path, capsys):
    keys = '[exercises.1]\nfields = ["Aire"]\nanswer = [42]\ntolerance = 0\nhint = "Réfléchis."\n'
    (tmp_path / "clés.toml").write_text(keys, encoding="utf-8-sig", newline="\r\n")
    theirs = Checker(tmp_path / "clés.toml")
    assert [bool(one(1, answer)) for one in (theirs, check) for answer in (42, 0.5025)] == [1, 0, 0, 1]
    assert capsys.readouterr().out.startswith("Exercice 1 ✓ Juste !\nExercice 1 ✗ Pas encore. Réfléchis.\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((1, 0.503), "plus de décimales"),
        ((6, "0,06"), "plus de décimales"),
        ((8, 0.001), "plus de décimales"),
        ((1, 0.501), "Exprime le maximum"),
        ((6, 0.2), "events()"),
        ((1, 0, 5025), "la virgule sépare"),
        ((1, (0, 5025)), "la virgule sépare"),
        ((7, [1, 5, 0, 5, 3, 0]), "la virgule sépare"),
        ((2, [0, 2, 3]), "5 nombres"),
        ((2, 0, 1, 3, 4, 4), "À revoir : « λ = 0,5 », « λ = 3 ». Compare"),
        ((3, 0.37), "SAGA"),
        ((3, 0.387), "SAGA"),
    ],
)
def test_feedback_names_the_real_mistake(arguments, cause):
    assert cause in check(*arguments).hint


@pytest.mark.parametrize("number", KEYS)
def test_each_classic_mistake_gets_its_own_hint(number):
    for mistake in KEYS[number].mistakes.values():
        feedback = check(number, mistake["values"])
        assert feedback.status == "wrong"
        assert feedback.hint.endswith(mistake["hint"])


@given(st.sampled_from(list(KEYS)), st.text() | st.floats() | st.lists(st.integers() | st.text(), max_size=6))
def test_any_answer_gets_a_verdict(number, answer):
    assert str(check(number, answer)).startswith(f"Exercice {number} ")


@pytest.mark.parametrize("number", [0, len(KEYS) + 1, "1", 1.5])
def test_unknown_exercise_is_an_error(number):
    with pytest.raises(ValueError, match=f"de 1 à {len(KEYS)}"):
        check(number, 1)


@pytest.mark.parametrize(
    ("answer", "mistakes", "cause"),
    [
        (
            0.0565,
            {"enters": 0.00129, "returns": 0.733},
            r"answer : la clé attend \[0.0561\], calculé \[0.0565\]",
        ),
        (np.nan, {"enters": 0.00129, "returns": 0.733}, "answer"),
        ([0.0561, 0.0561], {"enters": 0.00129, "returns": 0.733}, "answer"),
        (0.0561, {"enters": 0.00129, "returns": 0.74}, "returns"),
        (0.0561, {"enters": 0.00129}, "returns"),
    ],
)
def test_a_key_that_the_solution_does_not_find_again_is_refused(answer, mistakes, cause):
    with pytest.raises(ValueError, match=cause):
        M11.verified(6, answer, **mistakes)


def test_checker_needs_no_compiled_package_but_numpy(run):
    script = "import sys; from m11.exercises import check; check(5, 32); print(*sys.modules)"
    verdict, modules = run("-c", script).stdout.splitlines()
    loaded = modules.split()
    assert verdict == "Exercice 5 ✓ Juste !"
    assert not {"scipy", "sklearn", "matplotlib", "m11.core", "m11.datasets"} & set(loaded)
