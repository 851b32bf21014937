"""Hypothesis strategies for the text of expressions."""

from hypothesis import strategies as st

from apps.golems.mind.protocol.language import WORDS, RuleError, parse
from apps.golems.mind.protocol.language.tree import ARITHMETIC, MIRRORED


def _calls(inner, *, nested):
    def call(name):
        word = WORDS[name]
        series = [inner] * (word.operands or (nested and bool(word.source)))
        settings = [st.integers(2, 9).map(str)] * len(word.parameters)
        return st.tuples(*series, *settings).map(lambda args: f"{name}({', '.join(args)})")

    return st.one_of(
        call(name)
        for name, word in WORDS.items()
        if word.kind == "number" and (word.source or word.operands if nested else not word.operands)
    )


def _between(parts, operators):
    return st.tuples(parts, st.sampled_from(list(operators)), parts).map(
        lambda each: "({} {} {})".format(*each)
    )


def _parses(text, kind):
    try:
        return bool(parse(text, kind))
    except RuleError:
        return False


_amounts = st.recursive(
    _calls(None, nested=False) | st.sampled_from(["0", "1", "30", "5%", "-0.5", "2300", "1e-7"]),
    lambda inner: (
        _calls(inner, nested=True) | _between(inner, ARITHMETIC) | inner.map("-{}".format)
    ),
    max_leaves=3,
)
amounts = _amounts.filter(lambda text: _parses(text, "number"))
conditions = st.recursive(
    _between(_amounts, MIRRORED)
    | st.sampled_from([name for name, word in WORDS.items() if word.kind == "condition"]),
    lambda inner: _between(inner, ("and", "or")) | inner.map("(not {})".format),
    max_leaves=3,
).filter(lambda text: _parses(text, "condition"))
