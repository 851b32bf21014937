import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.golems.mind.protocol.letters import Answer
from apps.voice.llm import ModelError
from apps.voice.vetting import vetted

FACTS = "I sold at $2,593.40, because it reached my target. It made $0.75 after costs."


@pytest.mark.parametrize(
    ("said", "kept"),
    [
        ("I sold at $2,593, on my target.", "I sold at $2,593, on my target."),
        ("My target came,\n\nand I sold. And then", "My target came, and I sold."),
    ],
)
def test_a_faithful_answer_is_kept_up_to_its_last_whole_sentence(said, kept):
    assert vetted(said, FACTS) == kept


@pytest.mark.parametrize(
    ("said", "trouble"),
    [
        ("", "finished no sentence"),
        ("I sold at my target and", "finished no sentence"),
        ("I sold at $2,600, my target.", "made up a figure"),
        ("I sold at my target, and made $7.50.", "made up a figure"),
        ("I sold at my <b>target</b>.", "markup"),
        ("I sold at my target, see example.com now.", "address"),
        ("I sold at my \x00 target.", "markup"),
        ("As an AI, I sold at my target.", "out of character"),
        ("The Golem sold because the target was reached.", "out of character"),
        ("I enjoy purple bananas beside quiet rivers.", "strayed"),
        ("I sold because it reached my target. " * 2, "repeated"),
        ("I sold" + " it" * 500 + ".", "too long"),
    ],
)
def test_a_faulty_answer_is_turned_away(said, trouble):
    with pytest.raises(ModelError, match=trouble):
        vetted(said, FACTS)


@given(st.text(), st.text())
def test_whatever_is_kept_fits_in_a_letter(before, after):
    try:
        text = vetted(f"{before} {FACTS} {after}", FACTS)
    except ModelError:
        return
    assert Answer.model_validate_json(Answer(key="k", voice="v", text=text).model_dump_json())
