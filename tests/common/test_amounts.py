from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.common.amounts import amounts_in, read_amount
from apps.common.errors import Refusal


@given(
    cents=st.integers(0, 10**12),
    marks=st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", "."), ("", ",")]),
    dress=st.sampled_from(["{}", "${}", "$ {}", "{} $", "US${}", "{} USD", "{} dollars"]),
)
def test_dollars_are_read_however_they_are_grouped(cents, marks, dress):
    value = Decimal(cents) / 100
    text = dress.format(f"{value:,.2f}".translate(dict(zip(b",.", marks, strict=True))))

    assert read_amount(text).value == value
    assert [each.value for each in amounts_in(f"feed it {text}, please.")] == [value]


@pytest.mark.parametrize(
    ("text", "value", "unit"),
    [
        ("$1,000", "1000", "dollars"),
        ("0,500", "0.5", ""),
        (".5", "0.5", ""),
        ("1.250k", "1250", ""),
        ("50 cents", "0.5", "dollars"),
        ("two hundred and twenty-five bucks", "225", "dollars"),
        ("a thousand", "1000", ""),
        ("1.250 ETH", "1.25", "ether"),
        ("€10", "10", "foreign"),
    ],
)
def test_an_amount_keeps_its_unit(text, value, unit):
    assert read_amount(text) == (Decimal(value), unit)


@pytest.mark.parametrize("text", ["$1.000", "12.500", "1,250 ETH"])
def test_an_amount_that_reads_two_ways_is_refused(text):
    with pytest.raises(Refusal, match="could be either"):
        read_amount(text)


@pytest.mark.parametrize("text", ["", "1,2,3", "1.2.3", "5 5", "-5", "9" * 50])
def test_what_is_no_amount_is_not_read_in_part(text):
    assert read_amount(text) is None
