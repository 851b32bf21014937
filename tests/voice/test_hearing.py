import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.voice.glossary import GLOSSARY
from apps.voice.reasoner import ANSWERS
from apps.voice.understanding import phrasebook, understand, wording
from tests.voice.questions import held_out

TOPICS = {*ANSWERS, "why", "more"}


def topic_of(said):
    return understand(said, GLOSSARY, "Ember II").topic


def test_every_topic_in_the_phrasebook_has_an_answer():
    assert {*phrasebook(), "term"} == TOPICS


def test_no_held_out_question_is_in_the_phrasebook():
    taught = {wording.plain(said) for sayings in phrasebook().values() for said in sayings}
    asked = {wording.plain(said) for questions in held_out().values() for said, _ in questions}
    assert not taught & asked


def test_a_question_that_it_suggests_is_one_that_it_follows():
    firsts = {topic: wording.sentence(sayings[0]) for topic, sayings in phrasebook().items()}
    assert {topic: topic_of(said) for topic, said in firsts.items()} == {t: t for t in firsts}


@pytest.mark.parametrize(
    "said",
    [
        "WHY DID YOU SELL???",
        "why’d you sell",
        "y did u sell",
        "whyyy did you slel",
        "Ember II, why did you sell?",
        "﻿why did you sell 😢",
        "ｗｈｙ did you sell",
    ],
)
def test_a_question_is_the_same_however_it_is_typed(said):
    assert topic_of(said) == "sale"


@pytest.mark.parametrize("said", ["what's the capital of Peru", "how is bitcoin?", "zzkq", "?!"])
def test_what_is_not_about_it_is_unknown(said):
    assert topic_of(said) == "unknown"


def test_a_term_of_the_glossary_is_looked_up():
    assert understand("what does T2 mean?", GLOSSARY).term == GLOSSARY["tier"]


@given(st.text(max_size=500))
def test_any_text_has_a_topic(said):
    assert topic_of(said) in TOPICS
