"""Random and damaged text for the parser."""

from apps.golems.mind.protocol.language import WORDS, RuleError, canonical, english, parse, spell
from apps.golems.mind.protocol.language.program import Program

_SOUND = [
    "rsi ( 14 ) < 30 and close > sma ( 200 )",
    "not ( ema ( volume , 12 ) crosses above - 2 * abs ( change [ 3 ] ) ) or weekend",
    "hour between 9 and 17 && bb_lower ( 20 , 2.5 ) >= min ( low , 5% )",
]
_PIECES = [
    *WORDS,
    *"( ) [ ] , + - * / < >= = != % $ # . ! & | 0 1 2 14 .5 1e9 1e999 1e-999 1_0 3,000".split(),  # noqa: SIM905
    *("and", "or", "not", "is", "between", "crosses", "crosses below", "when", "sma5", "nan"),
    *("\n", "\0", "\ud800", "ſ", "İ", "٣", "²", "😀", "≥", "{}", "9" * 400, "(" * 40),
]


def fuzz(chance, count):
    """How many of `count` texts parsed, and how many were refused. Anything else raises."""
    parsed = 0
    for _ in range(count):
        pieces = chance.choice(_SOUND).split()
        for _ in range(chance.choice((1, 1, 2, 6))):
            at = chance.randrange(len(pieces) + 1)
            pieces[at : at + chance.randrange(3)] = chance.choices(_PIECES, k=chance.randrange(3))
        parsed += _survives(chance.choice((" ", " ", "")).join(pieces))
    return parsed, count - parsed


def _survives(text):
    try:
        tree = parse(text)
    except RuleError as error:
        refusal = error
    else:
        assert parse(spell(tree)) == tree, text
        assert parse(canonical(tree)), text
        assert english(tree), text
        Program().add(tree)
        return True
    assert 0 <= refusal.start <= refusal.end <= len(text), text
    assert len(str(refusal).encode().splitlines()) == 1, text
    return False
