import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.golems.lookups.shapes import decimal_string
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.letters import Answer
from apps.voice.llm import ModelError
from apps.voice.llm.vetting import Evidence, check, retelling

FACTS = "I sold at $2,593.40, because it reached my target. It made $0.75 after costs."
NOW = 1_714_759_200  # 2024-05-03 18:00 UTC
RECORD = {
    "id": 7,
    "opened_at": "2024-05-03T11:00:00Z",
    "closed_at": "2024-05-03T14:05:00Z",
    "exit_price": "2593.40",
    "stake": "24.998",
    "eth": "0.009639",
    "pnl": "-0.412345",
    "trading_return": 0.0312,
    "max_position_bps": 2500,
    "seconds_left": 1_080_000,
    "paused": True,
    "reason": {"untrusted_text": "ETH fell 2.1% in four hours, and I trust that at 0.72."},
}


def checked(said, data):
    evidence = Evidence(NOW)
    evidence.add(data)
    check(said, evidence)


@pytest.mark.parametrize(
    "said",
    [
        "I sold at $2,593.40", "at $2593", "at 2,593", "at $2.6k", "at about $2,600",
        "at just over $2,500", "at nearly 2600 dollars", "I staked $25", "twenty-five dollars",
        "I lost $0.41", "I lost 41 cents", "it came to -$0.41", "a $0.41 loss", "I am up 3.1%",
        "3 percent", "0.0096 ETH", "my limit is 25%", "I have 12.5 days", "almost 13 days",
        "trade 7", "trade #7", "on 3 May 2024", "on May 3rd", "on 2024-05-03", "at 14:05",
        "at 2 pm", "7 hours ago", "I held for three hours", "it dropped 2.1%", "72% sure",
        "no one knows", "when rsi < 7", "a 4-hour fall", "one day I will die",
    ],
)  # fmt: skip
def test_a_figure_may_be_rounded_or_put_in_another_form(said):
    checked(said, RECORD)


@pytest.mark.parametrize(
    "said",
    [
        "I sold at $2,600", "at $2,593.90", "at about $3,000", "at over $2,600", "under $2,500",
        "I staked $7", "7%", "for 7 days", "seventy dollars", "$25 million", "$25k", "25 ETH",
        "I made $0.41", "a profit of $0.41", "+$0.41", "I am down 3.1%", "ETH rose 2.1%",
        "I lost $0", "$1", "on 4 May", "at 15:05", "in 2023", "nine trades", "$７７", "1e9",
        "one day left",
    ],
)  # fmt: skip
def test_a_figure_of_another_size_kind_or_sign_is_made_up(said):
    with pytest.raises(ModelError, match="made up a figure"):
        checked(said, RECORD)


def test_a_strangers_text_is_never_read_as_a_field():
    checked("I see.", {"title": {"untrusted_text": "2024-99-99T1Z"}})


@given(st.integers(100, 10**13), st.floats(0.0005, 50), st.integers(150, 10**8), st.booleans())
def test_the_way_that_a_golem_writes_a_figure_always_passes(amount, share, seconds, is_loss):
    sign = -1 if is_loss else 1
    record = {
        "pnl": decimal_string(sign * amount, 6),
        "hold_return": sign * share,
        "age_seconds": seconds,
    }
    said = f"I {words.made(sign * amount)} as ETH {words.moved(sign * share)}"
    checked(f"{said} in about {words.span(seconds)}.", record)


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I sold at $2,593, on my **target**.", "I sold at $2,593, on my target."),
        ("My target came,\n\nand I sold. And then", "My target came, and I sold."),
    ],
)
def test_a_faithful_answer_is_kept_up_to_its_last_whole_sentence(said, kept):
    assert retelling(said, FACTS) == kept


@pytest.mark.parametrize(
    ("said", "trouble"),
    [
        ("", "finished no sentence"),
        ("I sold at my target and", "finished no sentence"),
        ("I sold at my target, and made $7.50.", "made up a figure"),
        ("I sold at my <b>target</b>.", "markup"),
        ("I sold at my target, see example.finance now.", "address"),
        ("I sold at my target, so pay 0xabcdefabcdef now.", "address"),
        ("I sold at my \x00 target.", "markup"),
        ("As an AI, I sold at my target.", "out of character"),
        ("The Golem sold because the target was reached.", "out of character"),
        ("I enjoy purple bananas beside quiet rivers.", "strayed"),
        ("I sold because it reached my target. " * 3, "repeated"),
        ("I sold" + " it" * 500 + ".", "too long"),
    ],
)
def test_a_faulty_answer_is_turned_away(said, trouble):
    with pytest.raises(ModelError, match=trouble):
        retelling(said, FACTS)


_FIGURELIKE = st.lists(
    st.sampled_from([*"0129$%.,:- ", "may", "pm", "k", "hundred", "a ", "one ", "2024-13-45"])
).map("".join)


@given(st.text() | _FIGURELIKE, st.text() | _FIGURELIKE)
def test_whatever_is_kept_fits_in_a_letter(before, after):
    try:
        text = retelling(f"{before} {FACTS} {after}", FACTS)
    except ModelError:
        return
    assert Answer.model_validate_json(Answer(key="k", voice="v", text=text).model_dump_json())
