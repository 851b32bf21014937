"""Letters from the owner, and the PolicyCage."""

import pytest

from apps.golems import mind
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.letters import Minted
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR
from apps.golems.mind.trading.cage import Breach, Cage
from tests.golems.mind.lives import SPRING, Story, holding_eth, made_up, noise, real


def young(settings="", days=2):
    return Story(real(SPRING, days), settings)


def reconfigure(story, settings):
    return story.send(letters.Reconfigure(config=parse_config(settings)))


def test_feeding_fills_the_purse_and_leaves_the_return_alone():
    fed, unfed = holding_eth(), holding_eth()
    fed.send(letters.Feed(amount=20 * DOLLAR), letters.Feed(amount=DOLLAR, by_owner=False))
    unfed.send()
    assert fed.vitals.nav - unfed.vitals.nav == pytest.approx(21 * DOLLAR, abs=50_000)
    assert fed.vitals.trading_return == pytest.approx(unfed.vitals.trading_return)
    assert fed.vitals.pad.pleasure > unfed.vitals.pad.pleasure
    assert mind.ledger_balances(fed.state)["patrons"] == -DOLLAR


def test_a_pause_stops_buying_but_not_selling_or_shadows():
    story = holding_eth()
    story.send(letters.Pause())
    shadows = story.vitals.counts.shadow_trades
    story.wait(2 * DAY)
    assert [bool(trade.closed_at) for trade in story.paper_trades] == [True]
    assert story.vitals.counts.shadow_trades > shadows
    story.send(letters.Pause(paused=False))
    assert len(story.live(lambda state: state.desk.position).paper_trades) == 2


def test_retiring_sells_up_pays_the_owner_and_leaves_no_stain():
    story = holding_eth()
    story.send(letters.Retire())
    assert story.testament.cause == "retired"
    assert story.testament.bloodstain is None
    assert story.paper_trades[0].exit_reason == "my life was ending"
    assert story.testament.returned > 40 * DOLLAR
    story.assert_books_balance()


def test_a_golem_retired_at_its_first_tick_still_has_last_words():
    story = young()
    story.send(letters.Retire())
    assert story.testament.arc == "brief"
    assert "My owner has let me go" in story.testament.killed_by
    assert "one minute" in story.testament.last_words


def first_buy(settings="", deliveries=()):
    plain = "shadow_trades = 1\ninformed = false\nexplore = false"
    story = young(f"funding = 200\n[strategy]\n{plain}\n{settings}", days=5)
    return story.live(lambda state: state.desk.position, deliveries).paper_trades[0]


def test_risk_profiles_and_steers_move_the_stake():
    usual = first_buy()
    assert first_buy('risk = "cautious"').stake < usual.stake
    assert first_buy('risk = "aggressive"').stake > usual.stake
    careful, bold = (
        first_buy(deliveries=[mind.Delivery(usual.at, letters.Steer(choice=choice))])
        for choice in ("careful", "bold")
    )
    assert careful.stake == pytest.approx(usual.stake / 2, rel=0.01)
    assert bold.stake > 1.3 * usual.stake


def test_a_steer_lasts_a_day_and_then_reports_its_effect():
    thinking = {}
    for choice in ("thrifty", "curious"):
        story = young(days=1.1)
        assert story.send(letters.Steer(choice=choice)).events[0].tier == 2
        assert story.vitals.steer == choice
        assert story.live().vitals.steer is None
        thinking[choice] = story.events("owner.steer_ended")[0].thinking
    assert thinking["curious"] > 2 * thinking["thrifty"]


def test_it_can_disagree_and_still_obey():
    story = holding_eth()  # it has paid to buy, and so is behind
    story.send(letters.Steer(choice="bold"), letters.Steer(choice="careful"))
    assert {event.agrees for event in story.events("owner.steered")} == {True, False}
    assert story.vitals.steer == "careful"


def test_the_owner_can_send_it_to_sleep_and_wake_it():
    story = young()
    story.send(letters.Steer(choice="dream"))
    assert "not lived enough" in story.events("owner.steered")[0].text
    story.wait(3.5 * HOUR).send(letters.Steer(choice="dream"))
    assert story.vitals.dreaming
    story.send(letters.Steer(choice="wake"))
    assert story.records("dream")[0].trigger == "owner"
    assert story.records("dream")[0].journal.endswith("It was cut short.")


def test_a_record_can_be_pressed_once_an_hour_and_is_answered_once():
    story = young("oneirography.royalty_bps = 250\nsonification.nft_audio_preview = false")
    outcome = story.send(letters.Press(title="Mine"), letters.Press())
    assert [(m.key, m.title, m.royalty_bps, m.audio_preview) for m in outcome.intents] == [
        ("pressed-1", "Mine", 250, False)
    ]
    assert outcome.intents[0].moment == mind.moment(story.state)
    assert len(story.events("permit.blocked")) == 1
    story.send(*[Minted(key="pressed-1", token_id=5, cost=900)] * 2)
    assert [entry.tags for entry in story.records("entry") if entry.type == "art_impression"] == [
        ("art_impression", "token:5")
    ]
    assert story.vitals.costs["art"] == 900
    assert story.wait(HOUR).send(letters.Press()).intents[0].key == "pressed-2"


def test_a_tighter_limit_holds_at_once_and_a_looser_one_waits():
    story = holding_eth()
    reconfigure(story, "[safety]\nmax_position_bps = 100\nmax_drawdown_bps = 2000")
    assert story.paper_trades[0].exit_reason == "it had outgrown my position limit"
    reconfigure(story, "[safety]\nmax_position_bps = 5000\nmax_drawdown_bps = 2000")
    for wait, limits in (
        (0.9 * HOUR, (100, 1300)),
        (0.2 * HOUR, (5000, 1300)),
        (23 * HOUR, (5000, 2000)),
    ):
        in_force = story.wait(wait).vitals.limits
        assert (in_force.max_position_bps, in_force.max_drawdown_bps) == limits


@pytest.mark.parametrize(
    "setting", ["safety.max_daily_spend_usd = 0.25", "heartbeat.max_daily_cost_usd = 0.25"]
)
def test_spending_stays_under_its_cap_in_any_day(setting):
    story = young(setting)
    spent = []
    story.live(lambda state: spent.append((state.age, state.purse.total(("thinking", "dreaming")))))
    hourly = spent[::20]
    days = [
        later - earlier
        for then, earlier in hourly
        for now, later in hourly
        if 0 < now - then <= DAY
    ]
    assert 150_000 < max(days) <= 250_000


def test_the_cage_blocks_buys_and_says_why():
    story = young("strategy.shadow_trades = 1\nsafety.max_rebalances_per_day = 0", days=4).live()
    assert not story.paper_trades
    assert "no buys a day" in story.events("permit.blocked")[0].text


def halted():
    story = holding_eth("explore = false\n[safety]\nmax_drawdown_bps = 10").live(
        lambda state: state.cage.halted_until
    )
    assert story.vitals.position is None
    assert story.vitals.halted_until == story.state.seen_until + DAY
    return story, story.records("decision")[-1]


def test_a_drawdown_halts_trading_until_the_owner_approves():
    story, decision = halted()
    assert (decision.action, decision.status) == ("resume_trading", "pending")
    story.send(letters.Decide(decision_id=decision.id, approve=True))
    assert story.vitals.halted_until is None
    assert story.records("decision")[-1].status == "approved"


def test_a_rejection_stands_against_a_second_answer():
    story, decision = halted()
    story.send(
        *(letters.Decide(decision_id=decision.id, approve=answer) for answer in (False, True))
    )
    trades = len(story.paper_trades)
    assert len(story.wait(DAY - HOUR).paper_trades) == trades
    assert story.rows["decision"][decision.id].status == "rejected"


def test_an_unanswered_question_lapses_and_a_halt_ends_once():
    story, decision = halted()
    story.send(letters.Pause())
    story.wait(DAY + 2 * HOUR)
    assert story.rows["decision"][decision.id].status == "lapsed"
    assert len(story.events("trading.halted")) == 1
    assert "aftermath" in story.vitals.milestones


def test_a_proven_heuristic_asks_for_room_and_gets_it_after_the_delay():
    rising = made_up(6, lambda dice, seconds: noise(dice, seconds) + 1e-4)
    story = Story(rising).live(lambda state: state.cage.decisions)
    decision = story.records("decision")[0]
    assert story.rows["entry"][decision.heuristic_id].rank == "tactical"
    story.send(letters.Decide(decision_id=decision.id, approve=True))
    assert (story.state.config.safety.max_position_bps, story.vitals.limits.max_position_bps) == (
        3500,
        2500,
    )
    assert story.wait(HOUR).vitals.limits.max_position_bps == 3500


def test_a_request_for_room_waits_and_keeps_its_evidence_current():
    rising = made_up(9, lambda dice, seconds: noise(dice, seconds) + 1e-4)
    story = Story(rising).live(lambda state: state.cage.decisions)
    asked = story.records("decision")[0]

    story.wait(3 * DAY + HOUR)

    (waiting,) = story.state.cage.decisions
    assert (waiting.id, waiting.status, waiting.expires_at) == (asked.id, "pending", None)
    assert story.rows["decision"][asked.id].evidence == waiting.evidence != asked.evidence


@pytest.fixture
def cage():
    return Cage(mind.Config().safety)


def test_a_capability_is_spent_on_use(cage):
    capability = cage.issue("buy", 100, tick=1)
    cage.spend(capability, "buy", 100, tick=1)
    with pytest.raises(Breach, match="spent"):
        cage.spend(capability, "buy", 100, tick=1)


@pytest.mark.parametrize("use", [("sell", 100, 1), ("buy", 101, 1), ("buy", 100, 2)])
def test_a_capability_covers_one_action_value_and_tick(cage, use):
    with pytest.raises(Breach, match="does not cover"):
        cage.spend(cage.issue("buy", 100, tick=1), *use)


def test_a_capability_dies_with_the_policy_that_issued_it(cage):
    capability = cage.issue("buy", 100, tick=1)
    cage.amend(cage.limits.model_copy(update={"max_position_bps": 1}), age=0)
    with pytest.raises(Breach, match="does not cover"):
        cage.spend(capability, "buy", 100, tick=1)


@pytest.mark.parametrize(
    "answer", [None, {"status": "pending"}, {"value": 1}, {"action": "resume_trading"}]
)
def test_a_privileged_action_needs_an_approval_of_exactly_that(cage, answer):
    approved = Decision(
        id=1,
        at=0,
        action="raise_position_limit",
        question="",
        evidence="",
        value=9,
        expires_at=1,
        status="approved",
    )
    cage.issue("raise_position_limit", 9, 1, approved)
    with pytest.raises(Breach, match="approval"):
        cage.issue("raise_position_limit", 9, 1, answer and approved.model_copy(update=answer))
