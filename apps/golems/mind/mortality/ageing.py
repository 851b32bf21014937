"""The steps of a tick that happen to a Golem rather than being chosen: ageing and feeling."""

from apps.golems.mind.perception.oracle import Results
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.life import EmotionShifted, PhaseChanged, Senescence
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import MINUTE, OCTANTS, Pad, clamp
from apps.golems.mind.state import State

# For each axis of PAD, what it means for it to have turned down, and up.
_REASONS = (
    (
        ("results have been going against it", "it has been missing more than it is used to"),
        ("results have been going its way", "things have gone better than it is used to"),
    ),
    (
        ("the market has stopped surprising it", "the pulse of the market has slowed"),
        ("the market keeps surprising it", "too much is happening at once"),
    ),
    (
        ("its grip on the market is slipping", "it trusts its own calls less"),
        ("it has the measure of the market again", "it trusts its own calls more"),
    ),
)
_EMOTIONS_REMEMBERED = 4


def advance_clocks(state: State, out: Outcome) -> None:
    clocks, chronicle = state.clocks, state.chronicle
    phase, rank, senescent = clocks.phase, clocks.rank, clocks.senescent
    clocks.wind(state.nav / state.purse.endowment, state.age, state.config.mortality)
    if clocks.phase != phase:
        out.events.append(
            PhaseChanged(previous=phase, phase=clocks.phase, vitality=round(clocks.vitality, 3))
        )
        state.song.hear("vitality.phase_transition", to=clocks.rank)
        state.studio.left_phase[phase] = state.tick
        relief = 0.4 if clocks.rank < rank else -0.4
        state.affect.jolt(pleasure=relief, arousal=0.3, dominance=relief)
        chronicle.worst_rank = max(chronicle.worst_rank, clocks.rank)
    if clocks.phase == "terminal":
        chronicle.last_terminal = (clocks.phase_since, state.age)
    if clocks.senescent != senescent:
        fit = f"{words.percent(clocks.epistemic)} of recent hours came out as I believed"
        text = (
            f"Only {fit}. My mind has grown stiff, so I will stake nothing."
            if clocks.senescent
            else f"My mind has cleared: {fit}."
        )
        out.events.append(Senescence(text=text, senescent=clocks.senescent))


def feel(state: State, out: Outcome, results: Results, gain: float, seconds: int) -> None:
    """Profit and hits please it, surprise arouses it, and a good fit makes it dominant."""
    affect, oracle = state.affect, state.oracle
    luck = results.hits / results.judged - oracle.accuracy if results.judged else 0.0
    profit = clamp(gain / state.senses.deviation(seconds / MINUTE), -1, 1)
    calls = results.marks[::5]
    grip = 0.2 * (calls.count("1") - calls.count("0")) + 0.15 * state.clocks.fitness_trend
    appraisal = Pad(luck + 1.5 * profit, state.attention.surprise - 0.2, grip)
    affect.feel(
        appraisal, seconds, state.age, state.config.daimon.mood_hours, state.clocks.vitality
    )

    if previous := affect.rename(state.age):
        before, after = OCTANTS[previous], OCTANTS[affect.emotion]
        axis = max(
            range(3), key=lambda index: (before[index] != after[index], abs(affect.pad[index]))
        )
        because = state.voice.pick(_REASONS[axis][after[axis]])
        out.events.append(
            EmotionShifted(
                previous=previous, emotion=affect.emotion, because=because, pad=affect.pad
            )
        )
        state.song.hear("daimon.emotional_shift")
        state.chronicle.emotions = [*state.chronicle.emotions[1 - _EMOTIONS_REMEMBERED :], previous]
