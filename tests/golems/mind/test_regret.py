import pytest

from apps.golems import mind
from apps.golems.mind.art import rating, regret, token_actions
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.confidence import effective_confidence
from apps.golems.mind.protocol.intents import Burn
from apps.golems.mind.protocol.terms import DAY, HOUR, Setting, Situation
from apps.golems.mind.protocol.token_view import TokenView
from apps.golems.mind.trading.cage import Breach
from tests.golems.mind.artists import HELD, artwork, carry_out, proposals, regretful, see, wei


def answer(proposal, approve):
    return letters.Decide(decision_id=proposal.id, approve=approve)


def fate(story, proposal):
    return story.rows["decision"][proposal.id]


def scratch():
    return mind.Outcome(0, 0)


def revive_edge(story, proposal, confidence):
    edge = story.rows["entry"][proposal.edge_ids[0]]
    changes = {"confidence": confidence, "status": "tentative", "tested_age": story.state.age}
    story.state.grimoire.revise(scratch(), edge, **changes)


def test_a_proposal_arises_on_all_three_conditions_and_waits():
    story, proposal = regretful()
    event = story.events("oneirography.burn_proposed")[0]
    assert (event.decision_id, event.token_id) == (proposal.id, proposal.token_id)
    piece = artwork(story, proposal.token_id)
    assert (piece.status, piece.rating < 0.2) == ("proposed", True)
    dream = story.rows["dream"][piece.dream_id]
    assert proposal.edge_ids == dream.edge_ids != ()
    for edge in map(story.rows["entry"].get, proposal.edge_ids):
        assert effective_confidence(edge, story.state.age) < 0.1
    ticks = [outcome.events[0] for outcome in story.outcomes[1:] if outcome.at <= proposal.at]
    assert dream.phase not in {tick.phase for tick in ticks[-500:]}
    assert not story.wait(DAY).intents("burn")


@pytest.mark.parametrize(
    ("change", "proposed"),
    [
        ("nothing", True),
        ("rating", False),
        ("edge", False),
        ("ticks", False),
        ("no edges", False),
        ("listed", False),
        ("switch", False),
    ],
)
def test_no_proposal_lacks_a_condition(change, proposed):
    story, proposal = regretful()
    state, piece = story.state, story.state.studio.pieces[proposal.token_id]
    piece.proposal, state.cage.decisions = None, []
    state.clocks.phase = "declining"
    state.studio.left_phase[piece.subject.phase] = state.tick - (499 if change == "ticks" else 500)
    piece.judgement.rating = 0.2 if change == "rating" else 0.19
    if change == "edge":
        revive_edge(story, proposal, 0.1)
    elif change == "no edges":
        piece.subject = piece.subject._replace(edges=())
    elif change == "listed":
        piece.standing = TokenView(holder="self", price=1)
    elif change == "switch":
        state.config = mind.Config()
    if regret.is_outgrown(state, piece):
        regret.propose(state, scratch(), piece)
    assert bool(piece.proposal) == proposed


@pytest.mark.parametrize(("best", "earned"), [(0.79, False), (0.8, True)])
def test_regretting_what_it_once_prized_makes_an_iconoclast(best, earned):
    story, proposal = regretful()
    piece = story.state.studio.pieces[proposal.token_id]
    piece.judgement.best, story.state.cage.decisions = best, []
    regret.propose(story.state, scratch(), piece)
    assert ("the_iconoclast" in story.wait(HOUR).vitals.milestones) == earned


def test_an_approval_burns_once():
    story, proposal = regretful()
    (burn,) = story.send(answer(proposal, True), answer(proposal, True)).intents
    assert (burn.kind, burn.token_id, burn.decision_id) == ("burn", proposal.token_id, proposal.id)
    story.wait(3 * HOUR).send(answer(proposal, False))
    carry_out(story, burn, TokenView(holder="nobody"))
    assert story.wait(3 * HOUR).intents("burn") == [burn]
    assert (fate(story, proposal).status, fate(story, proposal).note) == ("approved", "")
    assert artwork(story, proposal.token_id).status == "burned"


def test_a_failed_burn_is_not_tried_again_on_the_same_approval():
    story, proposal = regretful()
    (burn,) = story.send(answer(proposal, True)).intents
    story.send(letters.ActFailed(key=burn.key, reason="The node refused."))
    assert story.wait(DAY + 9 * HOUR).intents("burn") == [burn]
    assert "The node refused." in fate(story, proposal).note


def test_the_cage_gives_no_capability_without_an_approval_of_that_token():
    story, proposal = regretful()
    piece = story.state.studio.pieces[proposal.token_id]
    burn = Burn(key="x", token_id=piece.token_id, decision_id=proposal.id, reason="")
    another = proposal.model_copy(update={"status": "approved", "value": 999})
    for approval in (None, proposal, another):
        out = scratch()
        with pytest.raises(Breach):
            token_actions.attempt(story.state, out, piece, burn, approval=approval)
        assert not out.intents


@pytest.mark.parametrize("approved", [False, True])
@pytest.mark.parametrize(
    ("turn", "note"),
    [
        ("sold", "left my hands"),
        ("recovered", "recovered"),
        ("off", "turned off"),
        ("died", "died"),
    ],
)
def test_it_lapses_with_a_note_even_as_the_approval_arrives(turn, note, approved):
    story, proposal = regretful()
    if turn == "recovered":
        revive_edge(story, proposal, 0.6)
    letter = {
        "sold": letters.Sighting(token_id=proposal.token_id, standing=TokenView(holder="other")),
        "recovered": letters.Sighting(token_id=proposal.token_id, standing=HELD),
        "off": letters.Reconfigure(config=mind.Config()),
        "died": letters.Retire(),
    }[turn]
    story.send(*[answer(proposal, True)] * approved, letter)
    if story.state.alive:
        story.send(answer(proposal, True))
    assert fate(story, proposal).status == ("approved" if approved else "lapsed")
    assert note in fate(story, proposal).note
    assert not story.intents("burn")


def test_a_proposed_token_is_neither_listed_nor_sold():
    story, proposal = regretful()
    story.state.studio.pieces[proposal.token_id].sale_due = 0
    assert see(story, TokenView(holder="self", best_offer=wei(story, 40)), proposal.token_id) == []


def test_a_rejection_warns_it_and_softens_it_towards_similar_work():
    (story, proposal), (twin, _) = regretful(), regretful()
    story.send(answer(proposal, False), answer(proposal, True))
    twin.send()
    (warning,) = (entry for entry in story.records("entry") if "owner_disagreed" in entry.tags)
    assert warning.type == "warning"
    assert f"disagreed with my assessment of token #{proposal.token_id}" in warning.text

    same = story.state.studio.pieces[proposal.token_id].subject
    regime, situation, cues = same.setting
    like = same._replace(setting=Setting(regime, Situation(*(x / 2 for x in situation)), cues[1:]))
    unlike = same._replace(setting=Setting("crisis", Situation(*(-x for x in situation)), ()))
    twin.state.affect = story.state.affect  # a refusal also dents its mood
    gains = [
        rating.assess(story.state, subject).rating - rating.assess(twin.state, subject).rating
        for subject in (same, like, unlike)
    ]
    assert gains[0] == pytest.approx(0.24, abs=0.03)
    assert gains[0] > gains[1] > 0.12
    assert gains[2] == pytest.approx(0, abs=0.03)

    story.wait(2 * DAY)
    assert [each.token_id for each in proposals(story)].count(proposal.token_id) == 1
    assert not story.intents("burn")
    assert any("my owner" in each.rationale.lower() for each in story.records("rating"))
