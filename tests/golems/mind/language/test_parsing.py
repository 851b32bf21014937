import random
import tomllib

import pytest
from hypothesis import given, settings

from apps.golems.mind.protocol.language import (
    WORDS,
    Rule,
    RuleError,
    canonical,
    english,
    make_rule,
    numbers,
    parse,
    spell,
    with_numbers,
)
from apps.golems.mind.protocol.language.program import Program
from tests.golems.mind.language.expressions import conditions
from tests.golems.mind.language.fuzzing import fuzz


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("RSI<30 && Close>SMA200", "rsi(14) < 30 and close > sma(200)"),
        ("buy when RSI is under 30%", "rsi(14) < 30"),
        ("hour = 9 || rate ≥ 0.07", "hour == 9 or rate >= 7%"),
        ("ema(12) Crosses Above ema(26)", "ema(12) crosses above ema(26)"),
        ("crossunder(macd, macd_signal)", "macd(12, 26) crosses below macd_signal(12, 26, 9)"),
        ("30 < rsi < 70", "30 < rsi(14) and rsi(14) < 70"),
        ("hour between 9 and 17 and !weekend", "hour >= 9 and hour <= 17 and not weekend"),
        ("price > $3000 # a note", "close > 3000"),
        ("close > high[1]", "close > previous(high, 1)"),
        ("volume > 2 × sma(20, volume)", "volume > 2 * sma(volume, 20)"),
        ("high and weekday is friday", "near_high and weekday == 4"),
        ("change(24) < −5%", "change(24) < -5%"),
        ("1 - (2 - 3) > (1 - 2) - 3", "1 - (2 - 3) > 1 - 2 - 3"),
    ],
)
def test_it_reads_what_people_type(typed, spelled):
    assert spell(parse(typed)) == spelled


@pytest.mark.parametrize(
    ("typed", "place", "says", "fixed"),
    [
        ("close > smaa(20)", "smaa", "Did you mean sma?", "close > sma(20)"),
        ("ris(14) < 30", "ris", "Did you mean rsi?", "rsi(14) < 30"),
        ("close > sma", "sma", "needs a length", "close > sma(20)"),
        ("close > sma(9000)", "9000", "from 1 to 2,000", "close > sma(2000)"),
        ("close > sma(2.5)", "2.5", "a whole number", "close > sma(2)"),
        ("close > 3,000", "3,000", "no comma", "close > 3000"),
        ("close > highest(5)", "highest(5)", "never be true", "close > previous(highest(5))"),
        ("rsi < 30)", ")", "closes nothing", "rsi < 30"),
        ("rsi < 30;", ";", "no meaning", "rsi < 30"),
        ("(rsi < 30", "(", "never closed", None),
        ("rsi(14) and rally", "rsi(14)", "is a number", None),
        ("rally > 3", "rally", "true or false", None),
        ("close > sma(4h)", "h", "counts bars", None),
        ("close > close[-1]", "-1", "from 1 to", "close > close[1]"),
        ("rsi <", "", "must follow “<”", None),
        ("__import__('os')", "'", "no meaning", "__import__(os')"),
    ],
)
def test_an_error_points_at_its_place_and_suggests_the_fix(typed, place, says, fixed):
    with pytest.raises(RuleError, match=f"at character [0-9]+: .*{says}") as caught:
        parse(typed)
    assert typed[caught.value.start : caught.value.end] == place
    assert caught.value.fixed == fixed


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("rally or " * 300 + "sag", "2,000 characters"),
        ("rally or " * 90 + "sag", "80 words"),
        ("(" * 900 + "sag" + ")" * 900, "nested"),
        ("1+" * 900 + "1 > 0", "nested"),
        ("!" * 900 + "sag", "nested"),
        ("sma(sma(sma(2000), 2000), 2000) > 0", "looks back 6,000 bars"),
    ],
    ids=range(6),
)
def test_limits(typed, says):
    with pytest.raises(RuleError, match=says):
        parse(typed)


def test_nested_indicators_grow_the_program_by_a_few_steps_each():
    program = Program()
    program.add(parse("rsi(" * 14 + "close" + ")" * 14, "number"))
    assert len(program.steps) < 140


def test_two_spellings_of_one_idea_compare_equal():
    assert canonical(parse("30 > RSI and sma(200) < price and rsi(close, 14) < 30")) == canonical(
        parse("close > sma(200) and rsi(14) < 30")
    )
    assert canonical(parse("rsi < 30")) != canonical(parse("rsi > 30"))
    assert canonical(parse("weekend & rally")) == "rally and weekend"
    one, other = make_rule(name="A", buy="sag", size="100%"), make_rule(bar="60 min", buy="SAG")
    assert one.canonical() == other.canonical()


@settings(max_examples=60, derandomize=True, deadline=None)
@given(conditions)
def test_spellings_parse_back(text):
    tree = parse(text)
    assert parse(spell(tree)) == tree
    assert canonical(parse(canonical(tree))) == canonical(tree)
    rule = make_rule(buy=text)
    same = dict(enumerate(each.value for each in numbers(rule)))
    assert len(same) == sum(node.op == "number" for node in tree.walk())
    assert with_numbers(rule, same) == rule


def test_fuzzed_text_parses_or_is_refused_in_one_line():
    parsed, refused = fuzz(random.Random(1), 3_000)
    assert parsed > 100
    assert refused > 100


def test_a_rule_reads_in_english():
    rule = make_rule(
        bar="30m", buy="rsi < 30 and change(1) > 2%", sell="storm", hold_hours=8, size=0.5
    )
    assert rule.english() == [
        "Decide as each 30-minute bar closes.",
        "Buy ETH when the 14-bar RSI is below 30 and the 30-minute change is above 2%.",
        "Sell when the swings are wide, or after 8 hours.",
        "The share to stake is 50%.",
    ]
    assert english(parse("close > high[1]")).endswith("the bar's high as it was one bar ago")


def test_numbers_are_listed_and_replaced():
    rule = make_rule(buy="rsi < 30", sell="change(4) > 2%", size="50%", hold_hours=6)
    assert [each.label for each in numbers(rule)] == [
        "the length in rsi(14)",
        "the 30 in rsi(14) < 30",
        "the length in change(4)",
        "the 2% in change(4) > 2%",
        "the size",
        "the hours to hold",
    ]
    varied = with_numbers(rule, {0: numbers(rule)[0].nearest(20.6), 3: 0.035, 4: 0.2, 5: 12})
    assert varied == make_rule(
        buy="rsi(21) < 30", sell="change(4) > 3.5%", size="20%", hold_hours=12
    )
    with pytest.raises(RuleError, match="length of rsi"):
        with_numbers(rule, {0: 1})


def test_toml_and_json_give_the_same_rule():
    rule = Rule(**tomllib.loads('bar = "4H"\nbuy = "sag"\nsize = 0.5\nlend = true'))
    assert (rule.bar, rule.spelled("size"), rule.spelled("lend")) == ("4h", "50%", "always")
    assert Rule.model_validate_json(rule.model_dump_json(), strict=True) == rule


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({}, "must say when to buy"),
        ({"sell": "sag"}, "needs buy"),
        ({"buy": "sag", "bar": 30}, "bar: '30' is not a bar length"),
        ({"buy": "sag", "bar": "7m"}, "bar: '7m' is not a bar length"),
        ({"buy": "sag", "size": "50"}, "size, at character 1: .* Did you mean 50%"),
        ({"buy": "sag", "hold_hours": -1}, "hold_hours: .*greater than 0"),
    ],
)
def test_a_rule_names_the_field_at_fault(fields, says):
    with pytest.raises(RuleError, match=says):
        make_rule(**fields)


def test_every_definition_is_in_the_language():
    assert all(parse(word.definition) for word in WORDS.values() if word.definition)
