"""One sum of money against another, or against itself on other days."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DOLLAR, HOUR, YEAR
from apps.voice.reasoner import market_figures
from apps.voice.reasoner.answer_context import AnswerContext, Figure, made, told
from apps.voice.reasoner.flows import (
    FLOWS,
    INCOMES,
    amount_of,
    clause_of,
    flows_meant,
    last_flows,
    period_for,
    pool_in_full,
)
from apps.voice.reasoner.periods import period_of
from apps.voice.understanding import quantities, times
from apps.voice.understanding.wording import whole_words

AGAINST = "than|vs|versus|compared? (?:to|with)|against|or"
_FOR_ITS_SIZE = "per dollar|for (?:its|the) size|relative|efficient|rate|apr|apy"


def compared(context: AnswerContext) -> Figure | None:
    question = context.question
    flows = quantities.flows_in(question.text)
    if len(flows) < 2 and question.has("that|it|which|those|they|them"):
        earlier = [each for each in last_flows(context) if each not in flows]
        flows = [*earlier, *flows] if flows else earlier
    if len(flows) < 2 and question.has("which ~(?:better|more|best)") and flows[:1] != ["living"]:
        flows = ["lending", "pool"] if {"lending", "pool"} & set(flows) else flows
    if len(flows) < 2 or not (period := period_for(context, flows)):
        return None
    amounts = {flow: amount_of(context, period, flow) for flow in flows[:3]}
    first, second, *_ = amounts.values()
    figures = f"{period.name} {words.listed([clause_of(*each) for each in amounts.items()])}."
    gap = f"The gap is {words.dollars(first - second)}."
    if "pool" in amounts and context.ranges:
        figures = told(figures, pool_in_full(context))
        if "lending" in amounts and not question.has(f"fees|{_FOR_ITS_SIZE}"):
            return _pool_against_lending(context, amounts["lending"], figures)
        gap = f"Counting only the pool's fees, {words.lower(gap)}"
    return Figure(_verdict(context, amounts, figures), told(gap, figures))


def eth_against_lending(context: AnswerContext) -> Figure:
    sources = context.vitals.portfolio.sources
    ether = sources.eth_move + sources.skill
    figures = told(
        "I keep that only for my whole life." if context.span else None,
        f"Over my life, ETH's moves and my timing of them {made(ether)}, and lending"
        f" {made(sources.interest)}. Both are before fees, slippage and gas.",
    )
    return Figure(figures, f"The gap is {words.dollars(ether - sources.interest)}.")


def _pool_against_lending(context: AnswerContext, interest: int, figures: str) -> Figure:
    lead = context.vitals.portfolio.pool_against_holding - interest
    side = "better" if lead > 0 else "worse"
    return Figure(
        told(f"With its losses counted, the pool has done {side} than lending.", figures),
        f"By {words.dollars(lead)}, if the pool is judged against holding the same coins.",
    )


def _verdict(context: AnswerContext, amounts: dict[str, int], figures: str) -> str:
    question, (first, second, *_) = context.question, amounts.values()
    if question.has(_FOR_ITS_SIZE):
        return told(_yields(context), figures)
    if first == second:
        return told("They are level.", figures)
    if question.has("share|%|percent\\w*|fraction|how much of") and 0 <= first < second:
        return told(figures, f"That is {words.percent(first / second)} of it.")
    if question.has("times") and min(first, second) > 0:
        larger, smaller = sorted(list(amounts)[:2], key=lambda flow: -amounts[flow])
        ratio = amounts[larger] / amounts[smaller]
        return told(
            f"{words.capital(FLOWS[larger][0])} came to {ratio:.1f} times as much.", figures
        )
    if question.has("how (?:far|much)") and min(first, second) >= 0:
        return told(f"The gap is {words.dollars(first - second)}.", figures)
    if answer := _yes_or_no(context, amounts):
        return told(answer, figures)
    if min(amounts.values()) < 0:
        return figures
    larger = FLOWS[max(amounts, key=amounts.__getitem__)][0]
    return told(f"{words.capital(larger)} came to more.", figures)


def _yes_or_no(context: AnswerContext, amounts: dict[str, int]) -> str | None:
    """Only where the words settle which of two sums is said to be the greater."""
    question = context.question
    if len(amounts) != 2:
        return None
    covers = ("comparison", *(("past",) if "pool" in amounts else context.on_record))
    if question.has("covers?|covered|covering|pays? for|paid for"):
        # An income covers a cost, whichever is named first.
        incomes = [amount for flow, amount in amounts.items() if flow in INCOMES]
        costs = [amount for flow, amount in amounts.items() if flow not in INCOMES]
        if not (incomes and costs) or question.has("lose|losing|lost|loss|losses"):
            return None
        return question.yes_or_no(incomes[0] >= costs[0], covers=covers)
    (_, first), (other, second) = amounts.items()
    *_, against = whole_words("than|outweighs?").split(question.text)
    if (
        against == question.text
        or quantities.flows_in(against) != [other]
        or min(first, second) < 0
        or question.has("lose|losing|lost|loss|losses")
    ):
        return None
    are_incomes = amounts.keys() <= set(INCOMES)
    more = "more|bigger|higher|larger|greater|outweighs?" + "|better" * are_incomes
    less = "less|lower|smaller|cheaper" + "|worse" * are_incomes
    if question.has(more) == question.has(less):
        return None
    return question.yes_or_no((first > second) == question.has(more), covers=covers)


def _yields(context: AnswerContext) -> str:
    portfolio, pooled = context.vitals.portfolio, context.vitals.portfolio.open_range
    lending = portfolio.rate and f"Lending pays {words.percent(portfolio.rate)} a year."
    if not pooled:
        return told(lending or None, "I have no range open to set against it.")
    yearly = pooled.fees / pooled.stake * YEAR / max(context.vitals.at - pooled.at, HOUR)
    return told(
        f"My open range's fees have come at {words.percent(yearly)} a year, before what the"
        " price's moves cost it.",
        lending or None,
    )


def against_another_time(context: AnswerContext) -> Figure | None:
    """As in "is that better than yesterday?"."""
    question, after, now = context.question, context.after, context.vitals.at
    before, *_, beside = whole_words(AGAINST).split(question.text)
    first = times.span_in(before, now) or context.last_span
    if question.has("or") and not (question.has("than") or times.span_in(before, now)):
        return None
    first = first or times.day_of(now, now)._replace(name="Since midnight")
    second = first.earlier(1) if beside.endswith(("before", "that")) else times.span_in(beside, now)
    if not second or first[:2] == second[:2]:
        return None
    if question.has("eth|price") or (after and after.topic == "market" and not question.has("you")):
        return Figure(told(*(market_figures.moves(each) for each in (first, second))))
    flow = next((each for each in flows_meant(context) if each != "pool"), "result")
    periods = [each for span in (first, second) if (each := period_of(context.golem, span))]
    if len(periods) < 2:
        return None
    one, other = amounts = [amount_of(context, each, flow) for each in periods]
    sides = ("better", "worse") if flow in INCOMES else ("more", "less")
    gap = f"That is {words.dollars(one - other)} {sides[one < other]}."
    lengths = [each.end - each.start for each in periods]
    is_uneven = abs(lengths[1] - lengths[0]) > 2 * HOUR
    caveat = f" The first is {words.span(lengths[0])}, and the second {words.span(lengths[1])}."
    return Figure(
        f"{periods[0].name} {clause_of(flow, amounts[0])}, which is"
        f" {'about the same' if abs(one - other) < DOLLAR // 200 else sides[one < other]}."
        f" {periods[1].name} {clause_of(flow, amounts[1])}.{caveat * is_uneven}",
        gap,
    )
