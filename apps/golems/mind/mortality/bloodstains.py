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
from apps.golems.mind.protocol.portfolio import HABIT_NAMES, Influence
from apps.golems.mind.protocol.records import Heeding, Origin
from apps.golems.mind.protocol.terms import DAY, HOUR, Cause, Habit
from apps.golems.mind.state import Alarm, HeldBloodstain, State
from apps.golems.mind.trading import exiting, range_closing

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
    mistake = f" It had lost most by {HABIT_NAMES[stain.mistake]}." if stain.mistake else ""
    text = (
        f"A Golem {_DEATHS[stain.cause]} in a {stain.regime} market, on a day when ETH"
        f" {words.moved(stain.day_move)}.{mistake} When I meet that market, I will stand back."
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
        followed = [*(rule.holding for rule in state.desk.rules), *state.portfolio.shadow_ranges]
        pricing = any(each and each.heeding_id == alarm.heeding.id for each in followed)
        if state.age >= alarm.until and not pricing:
            price_warning(state, out, alarm)
    if not (state.stains and state.informed):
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
        habit=stained.stain.mistake or "timing",
    )
    avoided = "act on no signal to buy" if heeding.habit == "timing" else "keep out of the pool"
    text = (
        f"I know this market. A Golem {_DEATHS[stained.stain.cause]} in one"
        f" {words.percent(similarity)} like it. I will {avoided} for two hours."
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
    alarm = Alarm(heeding, state.age + _ALARM_SECONDS)
    state.alarms.append(alarm)
    out.records.append(heeding)
    _step_out(state, out, alarm)


def _step_out(state: State, out: Outcome, alarm: Alarm) -> None:
    """Leave what the dead Golem lost by, and follow in shadow what staying would have brought."""
    reason, rule, held = (
        "a Golem had died in such a market",
        state.desk.position,
        state.portfolio.range,
    )
    if alarm.heeding.habit == "timing":
        if rule and rule.holding and not rule.holding.selling:
            rule.holding.heeding_id = alarm.heeding.id
            warning = Influence(text="A bloodstain warns of it.", entry_id=alarm.heeding.entry_id)
            exiting.close(state, out, rule, reason, otherwise="held on", influences=[warning])
    elif held and held.stage == "open":
        alarm.price_by(range_closing.follow_as_if_kept(state, out, held))
        out.records.append(alarm.heeding)
        range_closing.close(state, out, held, reason, otherwise="stayed in")


def costliest_mistake(state: State) -> Habit | None:
    losses = {
        habit: lost
        for habit, lost in state.portfolio.losses.items()
        if habit != "rebalancing" and lost > 0
    }
    return max(losses, key=losses.__getitem__, default=None)


def price_warning(state: State, out: Outcome, alarm: Alarm) -> None:
    state.alarms.remove(alarm)
    heeding = alarm.heeding.model_copy(update={"saved": alarm.saved})
    out.records.append(heeding)
    if not (heeding.trade_ids or heeding.range_ids):
        text = "A dead Golem's warning has passed. Heeding it changed nothing."
    else:
        text = (
            "Heeding a dead Golem's warning"
            f" {'saved' if alarm.saved >= 0 else 'cost'} me {words.dollars(alarm.saved)}."
        )
        entry = state.grimoire.entries[heeding.entry_id]
        state.grimoire.write(out, with_evidence(entry, [alarm.saved > 0], state.age, used=True))
    out.events.append(BloodstainPriced(text=text, heeding_id=heeding.id, saved=alarm.saved))
