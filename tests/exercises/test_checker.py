import numpy as np
import pytest

from m11.exercises import check
from m11.exercises.questions import NUMBERS, question


@pytest.mark.parametrize(
    ("number", "answer"),
    [
        *((1, form) for form in (0.5025, "0,5025", " 0. 5025\u00a0", np.float32(0.5025), [0.5025])),
        *((2, form) for form in ([0, 2, 3, 4, 5], np.array([0, 2, 3, 4, 5]), "0 ; 2 ; 3 ; 4 ; 5")),
        *((3, form) for form in (0.26, 0.2645)),
        (4, 623),
        *((5, form) for form in (32, "31,6 %")),
        *((6, form) for form in (0.056, "5,61e-2")),
    ],
)
def test_reference_answers_are_right(number, answer):
    assert check(number, answer).status == "right"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *((blank, "untried") for blank in (..., None, "  ")),
        *((odd, "unreadable") for odd in ("un demi", float("nan"), [1, 2], {}, "1,2,3")),
        *((wrong, "wrong") for wrong in (0.503, "−0,5025", 0)),
    ],
)
def test_statuses_are_told_apart(answer, status):
    assert check(1, answer).status == status


@pytest.mark.parametrize("number", NUMBERS)
def test_each_classic_mistake_gets_its_own_hint(number):
    for values, hint in question(number).mistakes:
        feedback = check(number, values)
        assert (feedback.status, feedback.hint) == ("wrong", hint)


@pytest.mark.parametrize("number", [0, 7, "1", 1.5])
def test_unknown_exercise_is_an_error(number):
    with pytest.raises(ValueError, match="de 1 à 6"):
        check(number, 1)
