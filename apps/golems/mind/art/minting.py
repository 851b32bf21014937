"""Asking for tokens, and seeing them once they exist."""

from apps.golems.mind.art import attachment, painting, selling, token_actions
from apps.golems.mind.art.art_state import LEAST_GAS_ALLOWANCE, Piece, Subject
from apps.golems.mind.learning import recording
from apps.golems.mind.learning.grimoire import resonance
from apps.golems.mind.protocol import titles, words
from apps.golems.mind.protocol.config import Config
from apps.golems.mind.protocol.events.conduct import PermitBlocked
from apps.golems.mind.protocol.events.learning import ImpressionFormed
from apps.golems.mind.protocol.events.life import TokenFailed, TokenMinted
from apps.golems.mind.protocol.intents import Mint, Occasion
from apps.golems.mind.protocol.letters import Minted, MintFailed
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Dream, Origin
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from apps.golems.mind.state import PendingMint, State
from apps.golems.mind.state_views import moment

BETWEEN_PRESSES = HOUR

_MOST_AWAITED = 32
_PROMPT_TICKS = 200


def makes_death_mask(config: Config) -> bool:
    art = config.oneirography
    cost = painting.PICTURE_COST + LEAST_GAS_ALLOWANCE
    return "death_mask" in art.enable_features and cost <= micro(art.max_per_death_mask_usd)


def request(
    state: State, key: str, occasion: Occasion, title: str, subject: Subject | None = None
) -> None:
    """Mint this tick. The moment is captured once the tick is whole."""
    affect = state.affect
    pressing = PendingMint(key, occasion, title, affect.pad, affect.emotion, subject=subject)
    state.pressings = [*state.pressings[1 - _MOST_AWAITED :], pressing]
    if occasion in ("dream", "pressed"):  # the rest are not its choice, and no cap stops them
        state.purse.pledge(key, state.studio.gas_allowance, state.age)


def press(state: State, out: Outcome, title: str) -> None:
    if out.at < state.next_press_at:
        objection = f"the next can be pressed in {words.span(state.next_press_at - out.at)}"
    elif state.cage.daily_allowance(state.purse) < state.studio.gas_allowance:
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
            state.cage.permit("mint", state.tick)
            pressing.captured = True
            pressing.pad, pressing.emotion = state.affect.pad, state.affect.emotion
            if pressing.subject:
                pressing.title = titles.title_of(
                    pressing.subject.dream_id, pressing.emotion, out.at
                )
            mint = Mint(
                key=pressing.key,
                occasion=pressing.occasion,
                title=pressing.title,
                at=out.at,
                moment=moment(state),
                royalty_bps=state.config.oneirography.royalty_bps,
                audio_preview=state.config.sonification.nft_audio_preview,
            )
            out.intents.append(
                _with_dream(state, out, mint, pressing.subject) if pressing.subject else mint
            )


def _with_dream(state: State, out: Outcome, mint: Mint, subject: Subject) -> Mint:
    dream = next(record for record in out.records if isinstance(record, Dream))
    seen = state.studio.last_seen
    prompt = seen[0] if seen and state.tick - seen[1] <= _PROMPT_TICKS else None
    return mint.model_copy(
        update={
            "dream_id": dream.id,
            "dream_title": dream.title,
            "journal": dream.journal,
            "trigger": dream.trigger,
            "scene": painting.scene_of(state, dream, subject),
            "setting": subject.setting,
            "prompted_by_token_id": prompt,
        }
    )


def read_result(state: State, out: Outcome, letter: Minted | MintFailed) -> None:
    """An answer that comes twice counts once."""
    pressing = next((held for held in state.pressings if held.key == letter.key), None)
    if pressing is None:
        return
    state.pressings.remove(pressing)
    token_actions.pay_gas(state, letter.key, letter.cost if isinstance(letter, Minted) else 0)
    if isinstance(letter, MintFailed):
        out.events.append(
            TokenFailed(
                text=f"“{pressing.title}” could not be minted: {letter.reason}", key=letter.key
            )
        )
        return
    out.events.append(TokenMinted(key=letter.key, token_id=letter.token_id, title=pressing.title))
    _form_impression(state, out, pressing, letter.token_id)
    if pressing.subject:
        piece = Piece(
            letter.token_id,
            pressing.title,
            out.at,
            pressing.subject,
            own_work=True,
            moved_age=state.age,
        )
        attachment.keep_in_mind(state, piece)
        selling.keep_or_sell(state, out, piece)
        attachment.record(state, out, piece)


def _form_impression(state: State, out: Outcome, pressing: PendingMint, token_id: int) -> None:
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
    entry = recording.add_entry(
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
