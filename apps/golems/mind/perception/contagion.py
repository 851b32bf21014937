"""Moods that spread within a clade. What was caught is kept apart, and so is never passed on."""

from collections.abc import Iterable

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.kin import MoodCaught, Stirred
from apps.golems.mind.protocol.letters import Contagion
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import Pad, clamp
from apps.golems.mind.state import State

SPREADING_AROUSAL = 0.4  # 0.7 of the way from -1 to 1
_FROM_A_MOOD, _FROM_A_DEATH = 0.15, 0.45
_MOST_AN_EVENT, _MOST_A_SYNC = 0.1, 0.3
_LEFT_AFTER_AN_HOUR = 0.5 ** (1 / 6)
_GRIEF = Pad(-1.0, 1.0, 0.0)


def close_hour(state: State, out: Outcome) -> None:
    affect = state.affect
    own = Pad(*(round(felt - got, 3) for felt, got in zip(affect.pad, affect.caught, strict=True)))
    if own.arousal > SPREADING_AROUSAL:
        out.events.append(Stirred(pad=own))
    affect.caught = Pad(*(axis * _LEFT_AFTER_AN_HOUR for axis in affect.caught))


def catch(state: State, out: Outcome, letter: Contagion) -> None:
    shift = _catch(state, [mood.pad for mood in letter.moods], _FROM_A_MOOD)
    siblings = {mood.sibling.golem_id: mood.sibling.name for mood in letter.moods}
    feeling = "excitement" if shift.pleasure > 0 else "alarm"
    text = f"I caught some of the {feeling} of {words.listed(list(siblings.values()))}."
    out.events.append(MoodCaught(text=text, sibling_ids=tuple(siblings), shift=shift))


def grieve(state: State) -> None:
    _catch(state, [_GRIEF], _FROM_A_DEATH)


def _catch(state: State, feelings: Iterable[Pad], share: float) -> Pad:
    shift = Pad(
        *(
            round(
                _within(sum(_within(share * felt, _MOST_AN_EVENT) for felt in axis), _MOST_A_SYNC),
                3,
            )
            for axis in zip(*feelings, strict=True)
        )
    )
    state.affect.caught = Pad(*map(sum, zip(state.affect.caught, shift, strict=True)))
    return shift


def _within(value: float, most: float) -> float:
    return clamp(value, -most, most)
