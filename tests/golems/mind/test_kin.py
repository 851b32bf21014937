import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.golems.mind.perception import contagion
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.confidence import LEAST_TESTS
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, HOUR, Claim, Pad
from tests.golems.mind.lives import SPRING, Story, coarsen, made_up, real

SIBLING = letters.Sibling(golem_id=3, name="Wick", hue=12.5)
ASIA_RISES, ASIA_FALLS = Claim(("asia",), "rise"), Claim(("asia",), "fall")


def told(claim=None, kind="insight", **more):
    return Lore(
        **{"type": kind, "claim": claim, "confidence": 0.5, "source_id": 40, "author_id": 3} | more
    )


def from_sibling(*told):
    return letters.Teaching(channel="clade", sibling=SIBLING, lore=told)


def rising(days):
    return made_up(days, lambda dice, _: dice.gauss(0.0002, 0.0004), minutes=5)


@pytest.fixture(scope="module")
def testament():
    short = "[mortality.stochastic]\nhayflick_days = 2"
    return Story(coarsen(real(SPRING, 3), 5), short, golem_id=7).live().testament


@pytest.fixture
def newborn():
    return Story(real(SPRING, 1))


def test_an_entry_arrives_once_with_its_provenance_and_no_evidence(newborn):
    letter = from_sibling(told(ASIA_RISES, dream_born=True))
    newborn.send(letter, letter)

    (entry,) = [entry for entry in newborn.records("entry") if entry.claim]
    (event,) = newborn.events("clade.knowledge_received")
    assert (entry.confidence, entry.tests, entry.verdict) == (0.5, 0, "untried")
    assert tuple(dict(entry.origin).values()) == ("clade", 40, 3, True)
    assert (event.sibling_id, event.hue, event.entry_ids) == (3, 12.5, (entry.id,))


def test_later_prices_validate_one_claim_and_contradict_its_opposite_whatever_their_confidence():
    story = Story(rising(1))
    doubted = told(ASIA_RISES, confidence=0.2, source_id=1, author_id=None)
    trusted = told(ASIA_FALLS, confidence=0.9, source_id=2, author_id=None)
    story.send(letters.Teaching(channel="lethe", lore=(doubted, trusted)))
    assert not story.wait(4 * HOUR).events("grimoire.borrowed_judged")
    story.live()

    verdicts = story.events("grimoire.borrowed_judged")
    assert sorted((e.source_id, e.validated, e.channel, e.author_id) for e in verdicts) == [
        (1, True, "lethe", None),
        (2, False, "lethe", None),
    ]


def test_a_borrowed_heuristic_starts_in_shadow_and_its_first_stake_is_credited_once():
    story = Story(coarsen(real(SPRING, 9), 5), "[strategy]\nshadow_trades = 1")
    story.send(from_sibling(told(kind="heuristic", method="momentum")))
    assert [line.rank for line in story.vitals.playbook if line.method == "momentum"] == ["shadow"]
    story.live(lambda state: state.count("trades") == 2)

    (used,) = story.events("grimoire.borrowed_used")
    assert [trade.heuristic_id for trade in story.paper_trades] == [used.entry_id] * 2


def test_the_insight_under_a_borrowed_intuition_is_never_merged_away(newborn):
    narrow = Claim(("lull", "asia"), "rise")
    rule = told(narrow, "heuristic", method="intuition")
    newborn.send(from_sibling(told(ASIA_RISES), told(narrow), rule))
    newborn.wait(3 * HOUR).send(letters.Retire())

    bundle = {entry.id: entry for entry in newborn.testament.inheritance.entries}
    (heuristic,) = (entry for entry in bundle.values() if entry.method == "intuition")
    assert bundle[heuristic.parent_id].claim == narrow


def test_an_heir_judges_what_it_inherits(testament):
    inheritance = testament.inheritance
    heir = Story(coarsen(real(SPRING, 1), 5), inheritance=inheritance, generation=1).wait(DAY)

    verdicts = heir.events("grimoire.borrowed_judged")
    assert {(event.channel, event.author_id) for event in verdicts} == {("ancestor", 7)}
    assert {event.source_id for event in verdicts} <= {entry.id for entry in inheritance.entries}
    assert min(heir.rows["entry"][event.entry_id].tests for event in verdicts) >= LEAST_TESTS


def test_strangers_stains_never_crowd_out_kin_and_are_not_handed_down(newborn, testament):
    stain = testament.bloodstain
    newborn.send(
        letters.Stain(bloodstain=stain),
        *(
            letters.Stain(bloodstain=stain.model_copy(update={"golem_id": n}), kin=False)
            for n in range(20, 30)
        ),
    )
    assert [held.stain.golem_id for held in newborn.state.stains] == [7, 28, 29]
    assert newborn.state.affect.caught == Pad(-0.1, 0.1, 0)

    newborn.send(letters.Retire())
    assert newborn.testament.inheritance.bloodstains == (stain,)


def moods(*pads):
    return letters.Contagion(moods=[letters.Mood(sibling=SIBLING, pad=pad) for pad in pads])


def test_a_caught_mood_is_felt_and_halves_in_six_hours(newborn):
    twin = Story(newborn.candles)
    newborn.send(moods(Pad(-0.4, 0.6, 0.0)))
    twin.send()
    assert newborn.state.affect.pad.arousal - twin.state.affect.pad.arousal == pytest.approx(0.09)

    newborn.wait(6 * HOUR)
    assert newborn.state.affect.caught == pytest.approx(Pad(-0.03, 0.045, 0))


@pytest.mark.parametrize(("caught", "spreads"), [(0.0, True), (0.3, False)])
def test_only_its_own_feeling_spreads(newborn, caught, spreads):
    affect, out = newborn.state.affect, Outcome(1, SPRING)
    affect.pad, affect.caught = Pad(0.0, 0.6, 0.0), Pad(0.0, caught, 0.0)
    contagion.close_hour(newborn.state, out)

    assert bool(out.events) == spreads


_axes = st.floats(-1, 1)


@given(st.lists(st.builds(Pad, _axes, _axes, _axes), min_size=1, max_size=12))
def test_contagion_is_capped_by_the_event_and_by_the_sync(pads):
    state, out = Story([]).state, Outcome(1, SPRING)
    contagion.catch(state, out, moods(*pads))

    assert max(map(abs, state.affect.caught)) <= min(0.3, 0.1 * len(pads)) + 1e-9
