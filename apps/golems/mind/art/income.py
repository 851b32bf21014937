"""ETH that reaches the wallet. It is sold at the tick's price, and never becomes a position."""

from hashlib import sha256

from apps.golems.mind.art import bidding
from apps.golems.mind.art.art_state import Piece
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.art import Paid
from apps.golems.mind.protocol.letters import Income
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.terms import DAY, Account
from apps.golems.mind.state import State

_RECEIPTS_KEPT = 128
_SOURCES: dict[str, Account] = {"sale": "sales", "royalty": "royalties", "refund": "collection"}
_NEWS = {
    "sale": "The sale of {} brought me {}",
    "royalty": "A resale of {} paid me a royalty of {}",
    "refund": "My bid for {} came back to me as {}",
}


def receive(state: State, out: Outcome, income: Income) -> None:
    receipts, piece = state.studio.receipts, state.studio.pieces.get(income.token_id)
    receipt = sha256(income.reference.encode()).hexdigest()[:12]
    if (receipt in receipts) != income.undone:
        return
    name = f"“{piece.title}”" if piece else f"token {income.token_id}"
    if income.undone:
        amount = -_give_back(state, out, income, piece, receipts.pop(receipt))
        text = f"The chain has taken back the {words.dollars(amount)} that I had for {name}."
    else:
        amount = receipts[receipt] = _take(state, out, income, piece)
        if len(receipts) > _RECEIPTS_KEPT:
            del receipts[next(iter(receipts))]
        life = words.span(amount / max(state.purse.burn_per_day, 1) * DAY)
        text = f"{_NEWS[income.source].format(name, words.dollars(amount))}: {life} of life."
    if amount:
        out.events.append(
            Paid(text=text, token_id=income.token_id, source=income.source, amount=amount)
        )


def _take(state: State, out: Outcome, income: Income, piece: Piece | None) -> int:
    if income.source == "refund":
        return _refund(state, out, piece, income.wei) if piece else 0
    amount = worth(income.wei, state.senses.ether_price)
    memo = f"{income.source.title()} of token {income.token_id}"
    state.purse.move(out, _SOURCES[income.source], "purse", amount, memo)
    state.affect.jolt(pleasure=0.3, dominance=0.15)
    return amount


def _refund(state: State, out: Outcome, piece: Piece, wei: int) -> int:
    """Only what it has paid out can come back."""
    purse, memo = state.purse, f"Refund for token {piece.token_id}"
    if bid := piece.bid:
        amount = worth(min(wei, bid.value_wei), state.senses.ether_price)
        purse.move(out, "exchange", "wallet", amount - bid.cost, "ETH moved during a bid")
        purse.move(out, "wallet", "purse", amount, memo)
        bidding.close_bid(out, piece, bid, "refunded")
        state.studio.round_due = 0
        return amount
    # A win that a reorg undid.
    amount, piece.paid = piece.paid, 0
    purse.move(out, "collection", "purse", amount, memo)
    return amount


def _give_back(state: State, out: Outcome, income: Income, piece: Piece | None, had: int) -> int:
    amount = min(had, state.purse.balance())
    memo = f"Payment for token {income.token_id} undone"
    state.purse.move(out, "purse", _SOURCES[income.source], amount, memo)
    if piece and income.source == "refund":
        piece.paid += amount
    return amount
