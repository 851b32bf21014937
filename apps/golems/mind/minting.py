"""Asking for tokens, and seeing them once they exist."""

from apps.golems.mind import notes, words
from apps.golems.mind.events.conduct import PermitBlocked
from apps.golems.mind.events.learning import ImpressionFormed
from apps.golems.mind.events.life import TokenFailed, TokenMinted
from apps.golems.mind.grimoire import resonance
from apps.golems.mind.intents import Mint, Occasion
from apps.golems.mind.letters import Minted, MintFailed
from apps.golems.mind.outcome import Outcome
from apps.golems.mind.portrayal import moment
from apps.golems.mind.records import Origin
from apps.golems.mind.state import Pressing, State
from apps.golems.mind.terms import DAY, HOUR

BETWEEN_PRESSES = HOUR

_MOST_AWAITED = 32


def request(state: State, key: str, occasion: Occasion, title: str) -> None:
    """Mint this tick. The moment is captured once the tick is whole."""
    pressing = Pressing(key, occasion, title, state.affect.pad, state.affect.emotion)
    state.pressings = [*state.pressings[1 - _MOST_AWAITED :], pressing]


def press(state: State, out: Outcome, title: str) -> None:
    if out.at < state.next_press_at:
        objection = f"the next can be pressed in {words.span(state.next_press_at - out.at)}"
    elif state.cage.daily_allowance(state.purse) <= 0:
        objection = "today's spending limit is reached"
    else:
        state.next_press_at = out.at + BETWEEN_PRESSES
        title = title.strip() or f"{state.affect.emotion.title()}, day {state.age // DAY + 1}"
        request(state, f"pressed-{state.bump('pressed')}", "pressed", title)
        return
    out.events.append(PermitBlocked(text=f"No record was pressed: {objection}.", action="mint"))


def capture(state: State, out: Outcome) -> None:
    for pressing in state.pressings:
        if not pressing.captured:
            state.cage.spend(state.cage.issue("mint", 0, state.tick), "mint", 0, state.tick)
            pressing.captured, pressing.pad, pressing.emotion = (
                True,
                state.affect.pad,
                state.affect.emotion,
            )
            out.intents.append(
                Mint(
                    key=pressing.key,
                    occasion=pressing.occasion,
                    title=pressing.title,
                    at=out.at,
                    moment=moment(state),
                    royalty_bps=state.config.oneirography.royalty_bps,
                    audio_preview=state.config.sonification.nft_audio_preview,
                )
            )


def hear_back(state: State, out: Outcome, letter: Minted | MintFailed) -> None:
    """An answer that comes twice counts once."""
    pressing = next((held for held in state.pressings if held.key == letter.key), None)
    if pressing is None:
        return
    state.pressings.remove(pressing)
    if isinstance(letter, MintFailed):
        out.events.append(
            TokenFailed(
                text=f"“{pressing.title}” could not be minted: {letter.reason}", key=letter.key
            )
        )
        return
    state.purse.charge("art", letter.cost)
    out.events.append(TokenMinted(key=letter.key, token_id=letter.token_id, title=pressing.title))
    _form_impression(state, out, pressing, letter.token_id)


def _form_impression(state: State, out: Outcome, pressing: Pressing, token_id: int) -> None:
    closeness = resonance(pressing.pad, state.affect.pad)
    then, now = pressing.emotion, state.affect.emotion
    if then == now:
        forms = (
            f"It holds {then}, and I feel that still.",
            f"There is {then} in it. It is like a mirror.",
        )
    else:
        forms = (
            f"It holds {then}, and I have moved on to {now}.",
            f"I hear {then} in it, where now I feel {now}.",
        )
    text = (
        f"I have listened to “{pressing.title}”. {state.voice.pick(forms)} It will"
        " go on sounding like this after I have stopped."
    )
    entry = notes.inscribe(
        state,
        out,
        "art_impression",
        f"On hearing “{pressing.title}”",
        text,
        Origin(kind="token", id=token_id),
        status="active",
        resonance=round(closeness, 3),
        tags=("art_impression", f"token:{token_id}"),
    )
    out.events.append(ImpressionFormed(text=text, entry_id=entry.id, confidence=None))
    state.affect.jolt(pleasure=0.3 * closeness)
