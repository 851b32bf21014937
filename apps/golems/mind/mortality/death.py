"""The end of a life: settlement, reflection and legacy, all within its last tick."""

from dataclasses import asdict
from hashlib import sha256
from math import expm1

from apps.golems.mind import daily_records, inbox
from apps.golems.mind.art import minting, scheduling
from apps.golems.mind.art.painting import PICTURE_COST
from apps.golems.mind.art.token_actions import to_wei
from apps.golems.mind.character import observing
from apps.golems.mind.learning import curator, dreams, playbook
from apps.golems.mind.mortality import bloodstains, life_arcs, succession
from apps.golems.mind.mortality.testament import reflect
from apps.golems.mind.perception import model_questions
from apps.golems.mind.perception.thinking import TIER_COSTS
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.confidence import trust_in
from apps.golems.mind.protocol.events.life import Died
from apps.golems.mind.protocol.intents import Bequeath
from apps.golems.mind.protocol.legacy import Bloodstain, Testament
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import HOUR, Cause, EntryType, micro
from apps.golems.mind.state import State
from apps.golems.mind.trading import approvals, managing, venues


def die(state: State, out: Outcome, cause: Cause) -> None:
    state.cause = cause
    _wind_up(state, out)
    state.clocks.phase, state.clocks.vitality = "terminal", 0.0
    daily_records.mark_hour(state, out)
    observing.read_records(state, out)
    testament = _testament(state, out, cause)
    out.records.append(testament)
    model_questions.ask(state, out, "last_words", testament.last_words, number=testament.id)

    purse = state.purse
    purse.close_hour(out)
    purse.move(out, "reserve", "thinking", TIER_COSTS[2], "Last words")
    purse.move(out, "reserve", "art", _mask_cost(state), "Death mask")
    venues.side_of(state).pay_out(out)

    out.events.append(
        Died(cause=cause, arc=testament.arc, age_seconds=state.age, last_words=testament.last_words)
    )
    state.song.hear("vitality.death_initiated")
    if minting.makes_death_mask(state.config):
        minting.request(state, "death", "death", "Death")


def _mask_cost(state: State) -> int:
    return PICTURE_COST if minting.makes_death_mask(state.config) else 0


def _left(state: State) -> int:
    left = state.nav + state.purse.balance("reserve") - TIER_COSTS[2] - _mask_cost(state)
    return max(0, left)


def bequeath(state: State, out: Outcome) -> None:
    """Its last intent."""
    config = state.config.oneirography
    auctioned = config.auction_death_mask and minting.makes_death_mask(state.config)
    reserve = micro(config.base_reserve_usd * (1 + 0.25 * state.generation))
    state.cage.permit("bequeath", state.tick)
    out.intents.append(
        Bequeath(
            key="bequest",
            death_mask_reserve=to_wei(state, reserve) if auctioned else None,
            death_mask_seconds=config.base_auction_hours * HOUR,
        )
    )


def _wind_up(state: State, out: Outcome) -> None:
    if state.dream:
        dreams.wake(state, out, state.dream, early=True)
    managing.wind_up(state, out)
    state.performance.mark(state.purse, state.senses.price)
    for alarm in list(state.alarms):
        bloodstains.price_warning(state, out, alarm)
    scheduling.settle_at_death(state, out)
    for decision in list(state.cage.decisions):
        approvals.settle(state, out, decision, "lapsed")
    inbox.end_steer(state, out)
    curator.curate(state, out)


def _most_trusted(state: State, kind: EntryType) -> list[Entry]:
    entries = [
        entry
        for entry in state.grimoire.beliefs()
        if entry.type == kind and entry.claim and entry.validated
    ]
    return sorted(entries, key=lambda entry: (-trust_in(entry, state.age), -entry.validated))[:5]


def _bloodstain(state: State, cause: Cause) -> Bloodstain:
    senses = state.senses
    return Bloodstain(
        golem_id=state.golem_id,
        generation=state.generation,
        cause=cause,
        regime=senses.regime,
        situation=senses.situation(),
        day_move=round(expm1(senses.move(96)), 5),
        cues=state.study.cues,
        warnings=tuple(
            cues.stated(entry.claim) for entry in _most_trusted(state, "warning") if entry.claim
        ),
        edges=tuple(entry.claim for entry in _most_trusted(state, "causal_link") if entry.claim),
        pad=state.affect.pad,
        mistake=bloodstains.costliest_mistake(state),
    )


def _testament(state: State, out: Outcome, cause: Cause) -> Testament:
    performance, desk, past = state.performance, state.desk, state.chronicle
    arc, recap = life_arcs.classify(
        [*performance.curve, performance.index], past.forecast_losses, state.age
    )
    stain = None if cause == "retired" else _bloodstain(state, cause)
    testament = Testament(
        id=1,
        at=out.at,
        cause=cause,
        arc=arc,
        recap=recap,
        ticks=state.tick,
        age_seconds=state.age,
        trading_return=round(performance.index - 1, 6),
        hold_return=round(performance.hold_return(state.senses.price), 6),
        max_drawdown=round(performance.max_drawdown, 6),
        sharpe=performance.sharpe,
        returned=_left(state),
        first_trade_id=desk.first.trade_id if desk.first else None,
        best_trade_id=desk.best.trade_id if desk.best else None,
        worst_trade_id=desk.worst.trade_id if desk.worst else None,
        vivid_episode_ids=tuple(memory.episode_id for memory in past.vivid),
        turning_points=tuple(
            text for _, _, text in sorted(past.turning_points, key=lambda point: point[1])
        ),
        best_edge_ids=tuple(entry.id for entry in _most_trusted(state, "causal_link")),
        last_moods=(*past.emotions, state.affect.emotion),
        playbook=playbook.lines(state),
        bloodstain=stain,
        inheritance=succession.inheritance_of(state, stain),
        **asdict(reflect(state, cause)),
    )
    return testament.model_copy(
        update={"checksum": sha256(testament.model_dump_json().encode()).hexdigest()}
    )
