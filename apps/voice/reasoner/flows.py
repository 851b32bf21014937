"""The sums that come in and go out: which one a question means, and what it came to."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import TRADING_COSTS
from apps.voice.reasoner.answer_context import AnswerContext, made
from apps.voice.reasoner.periods import Period, closed_trades, period_of
from apps.voice.understanding import quantities
from apps.voice.understanding.wording import plain, whole_words

# What each flow is called, and the topic that speaks of it.
FLOWS = {
    "lending": ("lending", "lending"),
    "pool": ("the pool's fees", "ranges"),
    "trades": ("my closed trades", "tally"),
    "result": ("my trading and lending", "performance"),
    "living": ("living", "costs"),
    "rent": ("rent", "costs"),
    "thinking": ("thinking", "costs"),
    "dreaming": ("dreaming", "costs"),
    "art": ("art", "costs"),
    "fees": ("fees, slippage and gas", "fees"),
    "gas": ("gas", "fees"),
    "slippage": ("slippage", "fees"),
}
INCOMES = (*quantities.INCOMES, "result")
_POINTING_AT_NOTHING = whole_words("it true(?: that)?|(?:say|mean|know|think) that(?= you)")


def last_flows(context: AnswerContext) -> list[str]:
    """What "that" stands for."""
    if not (after := context.after):
        return []
    usual = [name for name, (_, topic) in FLOWS.items() if topic == after.topic][:1]
    named = quantities.flows_in(plain(after.question))
    if after.topic == "ranges":  # whose fees are earned, and not paid
        named = ["pool" if each == "fees" else each for each in named]
    if after.previous and context.question.has("which"):  # the last two, asked one by one
        named = list(dict.fromkeys([*quantities.flows_in(plain(after.previous)), *named]))
    return (usual or named) if named in ([], ["result"]) else named


def flows_meant(context: AnswerContext) -> list[str]:
    named, last = quantities.flows_in(context.question.text), last_flows(context)
    is_vague = named in (["result"], ["living"]) and _points_back(context.question.text)
    if is_vague and last and (named[0] in INCOMES) == (last[0] in INCOMES):
        return last
    if not named and last and last[0] not in INCOMES and context.question.has("best|worst"):
        return ["result"]  # a best day is not the one with the greatest cost
    return named or last


def _points_back(text: str) -> bool:
    """The "it" of "what does it cost to keep you alive?" is not the last sum."""
    if whole_words(quantities.UPKEEP).search(text):
        return False
    return whole_words("that|it").search(_POINTING_AT_NOTHING.sub("", text)) is not None


def amount_of(context: AnswerContext, period: Period, flow: str) -> int:
    """What an income made, or what a cost took."""
    match flow:
        case "lending":
            return -period.paid_to("interest")
        case "pool":
            return context.vitals.portfolio.sources.pool_fees
        case "trades":
            return sum(each.pnl or 0 for each in closed_trades(context.golem, period.span))
        case "result":
            return period.trading
        case "living":
            return sum(period.living_costs().values())
        case "fees":
            return sum(map(period.paid_to, TRADING_COSTS))
        case "rent" | "thinking" | "dreaming" | "art" | "gas" | "slippage":
            return period.paid_to(flow)
    raise ValueError(flow)


def deed_of(flow: str, amount: int) -> str:
    return made(amount) if flow in INCOMES else f"cost me {words.dollars(amount)}"


def clause_of(flow: str, amount: int) -> str:
    return f"{FLOWS[flow][0]} {deed_of(flow, amount)}"


def period_for(context: AnswerContext, flows: list[str]) -> Period | None:
    """A range's fees are booked only when it closes, so they are known only for a whole life."""
    return period_of(context.golem, None if "pool" in flows else context.span)


def pool_in_full(context: AnswerContext) -> str | None:
    """What must go beside the pool's fees, which are only the good half of its result."""
    if not context.ranges:
        return None
    against = context.vitals.portfolio.pool_against_holding
    return (
        "With the price's moves and their costs counted, my ranges have done"
        f" {words.dollars(against)} {'better' if against > 0 else 'worse'} than holding the same"
        " coins."
    )
