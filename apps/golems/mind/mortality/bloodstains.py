"""Bloodstains: the dead warn the living, and the living count what the warning was worth."""

from apps.golems.mind.learning import recording
from apps.golems.mind.learning.grimoire import with_evidence
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.events.learning import (
    BloodstainFired,
    BloodstainPriced,
    BloodstainReceived,
)
from apps.golems.mind.protocol.legacy import Bloodstain
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Heeding, Origin
from apps.golems.mind.protocol.terms import DAY, HOUR, Cause
from apps.golems.mind.state import Alarm, HeldBloodstain, OpenTrade, State
from apps.golems.mind.trading import exiting, paper_swaps

MOST_STAINS = 8
MOST_OF_STRANGERS = 2  # besides those, so that a busy world cannot crowd out its own dead
HEARSAY = 0.3

_FIRES, _REARMS = 0.7, 0.4
_ALARM_SECONDS = 2 * HOUR
_DEATHS: dict[Cause, str] = {
    "economic": "ran out of money",
    "epistemic": "lost its grip on the market",
    "stochastic": "was struck down by chance",
    "retired": "was retired",
}


def receive(
    state: State, out: Outcome, stain: Bloodstain, confidence: float = 0.6, *, kin: bool = True
) -> None:
    if any(
        (held.stain.golem_id, held.stain.situation) == (stain.golem_id, stain.situation)
        for held in state.stains
    ):
        return
    text = (
        f"A Golem {_DEATHS[stain.cause]} in a {stain.regime} market, on a day when ETH"
        f" {words.moved(stain.day_move)}. When I meet that market, I will stand back."
    )
    entry = recording.add_entry(
        state,
        out,
        "warning",
        f"Bloodstain: death amid {cues.named(stain.cues[:2]) or 'no warning'}",
        " ".join((text, *(f"It left a warning: {warning}." for warning in stain.warnings[:1]))),
        Origin(kind="bloodstain", golem_id=stain.golem_id),
        confidence=confidence,
        generation=stain.generation,
        situation=stain.situation,
        tags=("bloodstain", stain.cause),
    )
    alike = [held for held in state.stains if held.kin == kin]
    if len(alike) >= (MOST_STAINS if kin else MOST_OF_STRANGERS):
        state.stains.remove(alike[0])
    state.stains.append(HeldBloodstain(entry.id, stain, kin=kin))
    out.events.append(BloodstainReceived(text=text, entry_id=entry.id, confidence=confidence))
    state.song.hear("grimoire.warning", is_bloodstain=True)


def sense(state: State, out: Outcome) -> None:
    """Fire once on each approach to a market that a Golem died in, and once a day at most."""
    for alarm in list(state.alarms):
        pricing = any(
            rule.holding and rule.holding.heeding_id == alarm.heeding.id
            for rule in state.desk.rules
        )
        if state.age >= alarm.until and not pricing:
            price_warning(state, out, alarm)
    if not state.stains:
        return
    situation = state.senses.situation()
    for stained in state.stains:
        similarity = situation.similarity(stained.stain.situation)
        if similarity < _REARMS:
            stained.armed = True
        elif (
            similarity > _FIRES
            and stained.armed
            and state.age >= stained.quiet_until
            and not state.alarms
        ):
            _fire(state, out, stained, similarity)


def _fire(state: State, out: Outcome, stained: HeldBloodstain, similarity: float) -> None:
    stained.armed, stained.quiet_until = False, state.age + DAY
    heeding = Heeding(
        id=state.bump("heeding"),
        at=out.at,
        entry_id=stained.entry_id,
        stain_golem_id=stained.stain.golem_id,
        stain_generation=stained.stain.generation,
        similarity=round(similarity, 3),
    )
    text = (
        f"I know this market. A Golem {_DEATHS[stained.stain.cause]} in one"
        f" {words.percent(similarity)} like it. I will hold no ETH for two hours."
    )
    out.events.append(
        BloodstainFired(
            text=text,
            heeding_id=heeding.id,
            entry_id=stained.entry_id,
            stain_golem_id=heeding.stain_golem_id,
            stain_generation=heeding.stain_generation,
        )
    )
    state.song.hear("grimoire.warning", is_bloodstain=True)
    state.affect.jolt(pleasure=-0.2, arousal=0.45)
    if (rule := state.desk.position) and state.custody:
        exiting.close(state, out, rule, "a bloodstain warned me off")
    elif rule and (holding := rule.holding):
        # Sell, and follow in shadow what keeping the ETH would have brought.
        fill = paper_swaps.quote_sale(state.senses, holding.trade.wei)
        exiting.close(state, out, rule, "a bloodstain warned me off")
        ghost = holding.trade.model_copy(
            update={
                "id": state.bump("trade"),
                "at": out.at,
                "shadow": True,
                "reason": f"This follows the ETH of trade {holding.trade.id}, as if I had kept it",
                "stake": max(1, fill.value - fill.costs),
                "entry_price": state.senses.price,
                "fees": 0,
                "slippage": 0,
                "gas": 0,
                "warned_by": stained.entry_id,
            }
        )
        out.records.append(ghost)
        rule.holding = OpenTrade(
            ghost, holding.until, holding.cues, heeding_id=heeding.id, counts=False
        )
        heeding = heeding.model_copy(update={"trade_ids": (ghost.id,)})
    state.alarms.append(Alarm(heeding, state.age + _ALARM_SECONDS))
    out.records.append(heeding)


def price_warning(state: State, out: Outcome, alarm: Alarm) -> None:
    state.alarms.remove(alarm)
    heeding = alarm.heeding.model_copy(update={"saved": alarm.saved})
    out.records.append(heeding)
    if not heeding.trade_ids:
        text = "The bloodstain has faded. I had no trade to give up, so heeding it changed nothing."
    else:
        text = (
            "Heeding the bloodstain"
            f" {'saved' if alarm.saved >= 0 else 'cost'} me {words.dollars(alarm.saved)}."
        )
        entry = state.grimoire.entries[heeding.entry_id]
        state.grimoire.write(out, with_evidence(entry, [alarm.saved > 0], state.age, used=True))
    out.events.append(BloodstainPriced(text=text, heeding_id=heeding.id, saved=alarm.saved))
