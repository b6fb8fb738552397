import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from m11.french import number
from m11.site.check import numbers
from m11.site.numerals import as_tex, as_text
from m11.site.run.data import computed


def compare(written, operator, value):
    return numbers.compare(written, operator, computed(value))


def confirm(value):
    return numbers.confirm(computed(value))


@given(st.floats(-1e6, 1e6) | st.integers(-999, 999).map(lambda n: n / 200), st.integers(0, 6))
def test_one_value_has_one_writing_and_accept_finds_it(value, digits):
    nearby = {number(value + step * 10.0**-digits / 2, f".{digits}f") for step in range(-3, 4)}
    assert sum(compare(written, "=", value).passed for written in nearby) <= 1
    (fix,) = compare("?," + "?" * max(digits, 1), "=", value).rewrites
    assert compare(fix.new, "=", value).passed
    assert not compare(fix.new, "=", value + 1.01 * 10.0**-digits).passed


@pytest.mark.parametrize(
    ("written", "operator", "good", "bad"),
    [
        ("(1,2 ; −0,4)", "=", np.array([1.2, -0.4]), [1.2, 0.4]),
        ("3, 9 et 4", "=", [3, 9, 4], [3, 9]),
        ("3 460,0", "=", 3460.04, 460),
        ("65 %", "=", 0.646, 65),
        ("1,6e-5", "=", 1.64e-5, 1.66e-5),
        ("0", "==", -0.0, 1e-300),
        ("1e-8", ">=", 1e-9, 2e-8),
        ("1e-8", ">=", 0, float("nan")),
        ("2", "<=", 3, float("inf")),
        ("`a` | 2", "=", ("a", 2), ("b", 2)),
        ("1", "=", np.int64(1), True),
        ("1", "=", 1, "1"),
    ],
)
def test_each_form_can_pass_and_fail(written, operator, good, bad):
    assert compare(written, operator, good).passed
    assert not compare(written, operator, bad).passed


@pytest.mark.parametrize("value", [False, [False], "oui", 1, np.array([True, False]), None])
def test_a_claim_needs_a_true_boolean(value):
    assert confirm(np.True_).passed
    assert not confirm(value).passed


def test_numbers_are_typeset_the_french_way():
    assert (
        as_text("-1,5 et −0,000 et 3 500 et 1,6e-5") == "−1,5 et 0,000 et 3\u202f500 et 1,6\u00a0×\u00a010⁻⁵"
    )
    assert as_tex("(−1,2 ; 1e-8)") == r"(-1{,}2 \,;\, 10^{-8})"
