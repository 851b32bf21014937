"""What a dream supposes might have been. It shows the size of a stake, so it stays private."""

from math import expm1

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.ranges import Bounds
from apps.golems.mind.protocol.terms import YEAR
from apps.golems.mind.state import EpisodeMemory, State

_NARROW = 0.02


def imagine(state: State, replayed: list[EpisodeMemory]) -> str | None:
    """What the largest replayed move would have done to the largest position allowed."""
    hours = [memory for memory in replayed if memory.effects and memory.move]
    stake = state.cage.position_limit(state.nav)
    if not hours or not stake:
        return None
    memory = max(hours, key=lambda held: abs(held.move))
    change = expm1(memory.move)
    result = round(stake * change)
    burn = words.span(abs(result) / max(state.purse.burn_per_day, 1) * 86_400)
    return state.voice.pick(
        (
            *_in_other_venues(state, stake, change),
            (
                "I dreamed that I held all the ETH I am allowed through the hour when it"
                f" {words.moved(change)}, and {words.made(result)}: {burn} of life."
            ),
            (
                f"I dreamed the hour when ETH {words.moved(change)} in reverse. Fully"
                f" invested, I would have {words.made(-result)}."
            ),
            (
                f"I dreamed that a move of {words.signed(change)} came three times as hard."
                f" Fully invested, I would have {words.made(3 * result)}."
            ),
        )
    )


def _in_other_venues(state: State, stake: int, change: float) -> list[str]:
    """What the same hour would have been to a range, and to lent cash."""
    yields, price, told = state.senses.yields, state.senses.price, []
    hour = f"the hour when ETH {words.moved(change)}"
    if yields.is_open("pool", state.seen_until):
        bounds, after = Bounds.around(price, _NARROW), price * (1 + change)
        ether, dollars = bounds.coins(price)
        loss = round(stake * (ether * after + dollars - bounds.worth(after)) / bounds.worth(price))
        told.append(
            f"I dreamed that all I may stake lay in a narrow range through {hour}. Before its"
            f" fees, it fell {words.dollars(loss)} behind the coins that I had put in."
        )
    if yields.rate and yields.rate.rate > 0.001 and yields.is_open("lending", state.seen_until):
        told.append(
            f"I dreamed that I had lent everything, and slept through {hour}. Interest would take"
            f" {words.span(abs(change) / yields.rate.rate * YEAR)} to move as far."
        )
    return told
