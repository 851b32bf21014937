"""One sum of money in the terms that were asked: as a rate, as a share, or some time ahead."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR
from apps.voice.reasoner.answer_context import AnswerContext, Figure, made, told
from apps.voice.reasoner.flows import (
    FLOWS,
    INCOMES,
    amount_of,
    clause_of,
    deed_of,
    flows_meant,
    period_for,
    pool_in_full,
)
from apps.voice.reasoner.mortality import time_left
from apps.voice.reasoner.periods import given_to, period_of, return_of
from apps.voice.reasoner.spans import in_focus
from apps.voice.understanding import quantities, subjects, times

_PLACES = {"pool": "in the pool", "lent": "lent", "cash": "in cash", "eth": "in ETH"}
_PLACE_OF = {"trade": "eth", "lending": "lent", "range": "pool"}


def _pace(context: AnswerContext, flow: str) -> float | None:
    """A day's worth as things stand, where that is known ahead."""
    portfolio = context.vitals.portfolio
    return {
        "lending": portfolio.lent * (portfolio.rate or 0) * DAY / YEAR,
        "living": context.vitals.burn_per_day,
        "rent": RENT_PER_HOUR * DAY / HOUR,
    }.get(flow)


def as_a_rate(context: AnswerContext) -> str | None:
    flows, rate = flows_meant(context), quantities.rate_in(context.question.text)
    if not (flows and rate and (period := period_for(context, flows))):
        return None
    flow, (unit, seconds), lived = flows[0], rate, period.end - period.start
    amount, each = amount_of(context, period, flow), f"{'an' if unit == 'hour' else 'a'} {unit}"
    so_far = told(
        f"{period.name} {clause_of(flow, amount)}.",
        pool_in_full(context) if flow == "pool" else None,
    )
    pace = _pace(context, flow)
    if pace is None and context.question.has("will|can|could|expect"):
        return None
    if pace is not None and (lived < seconds or not context.question.has("average|did|has|have")):
        verb = "earns" if flow in INCOMES else "costs"
        figure = words.dollars(round(pace * seconds / DAY))
        return f"As things stand, {FLOWS[flow][0]} {verb} me {figure} {each}. {so_far}"
    if lived < HOUR:
        return f"I am too young to have an average. {so_far}"
    average = f"On average {clause_of(flow, round(amount * seconds / lived))} {each}."
    if lived < seconds:
        return told(
            so_far,
            f"At that pace, it would have {deed_of(flow, round(amount * seconds / lived))}"
            f" in {each}.",
        )
    net = f"After all costs I {made(round(period.net * seconds / lived))} {each}."
    return told(average, net if flow == "result" else None, so_far)


def of_one_venue(context: AnswerContext) -> str | None:
    flows = [each for each in quantities.flows_in(context.question.text) if each != "living"]
    if len(flows) != 1 or flows[0] not in quantities.INCOMES:
        return None
    if flows == ["trades"] and not context.question.has("alone|only|just|itself|purely|closed"):
        return None
    if not (period := period_for(context, flows)):
        return None
    text = f"{period.name} {clause_of(flows[0], amount_of(context, period, flows[0]))}."
    if flows != ["pool"]:
        return text
    if not context.vitals.counts.ranges:
        return "I have never put money in the pool, so it has made me nothing."
    return told(
        "I keep the pool's fees for my whole life, and not by the day." if context.span else None,
        text,
        pool_in_full(context),
    )


def of_dealing(context: AnswerContext) -> str | None:
    if not (period := period_of(context.golem, context.span)):
        return None
    return f"{period.name} {clause_of('fees', amount_of(context, period, 'fees'))}."


def before_costs(context: AnswerContext) -> str | None:
    if not (period := period_of(context.golem, context.span)):
        return None
    fees = amount_of(context, period, "fees")
    before = f"Before fees, slippage and gas, my trading and lending {made(period.trading + fees)}."
    if context.question.has("rent|living|upkeep|running"):
        before = f"Leaving out rent and my other upkeep, I {made(period.trading)}."
    return (
        f"{period.name.rstrip(',')}, {words.lower(before)} Fees, slippage and gas took"
        f" {words.dollars(fees)}, and after every cost I {made(period.net)}."
    )


def as_a_return(context: AnswerContext) -> Figure | None:
    if not (period := period_of(context.golem, span := in_focus(context))):
        return None
    if period.is_whole_life:
        base, of = given_to(context), "that you put in"
    elif period.capital == period.worth_before:
        base, of = period.capital, "that I began it with"
    else:
        base, of = period.capital, "that I had or was given in that time"
    if base <= 0:
        return None
    net = (
        f"{period.name} I {made(period.net)} after all costs, which is"
        f" {words.signed(period.net / base)} of the {words.dollars(base)} {of}."
    )
    return Figure(told(net, return_of(period)), span=span)


def as_a_share(context: AnswerContext) -> str | None:
    vitals, portfolio = context.vitals, context.vitals.portfolio
    sums = {
        "pool": portfolio.in_ranges,
        "lent": portfolio.lent,
        "cash": vitals.balance,
        "eth": portfolio.ether,
    }
    asked = [name for name, signs in quantities.PLACES.items() if context.question.has(signs)]
    if not asked and context.after and context.question.has("that|it|there|this"):
        asked = list(filter(None, [_PLACE_OF.get(subjects.of_topic(context.after.topic))]))
    if context.question.has("not in"):
        asked = [name for name in sums if name not in asked]
    parts = [
        f"{words.percent(sums[name] / max(vitals.nav, 1))} is {_PLACES[name]}"
        f" ({words.dollars(sums[name])})"
        if sums[name]
        else f"none is {_PLACES[name]}"
        for name in asked or filter(sums.__getitem__, sums)
    ]
    return f"Of my {words.dollars(vitals.nav)}, {words.listed(parts) or 'nothing is left'}."


def share_of_costs(context: AnswerContext) -> str | None:
    flows = [
        each for each in flows_meant(context) if each in ("rent", "thinking", "dreaming", "art")
    ]
    if not (flows and (period := period_for(context, flows))):
        return None
    part, whole = amount_of(context, period, flows[0]), amount_of(context, period, "living")
    return (
        f"{period.name} {clause_of(flows[0], part)}, which is {words.percent(part / max(whole, 1))}"
        f" of the {words.dollars(whole)} that I spent on living."
    )


def yearly_return(context: AnswerContext) -> str:
    vitals = context.vitals
    lived = (
        f"My trading has returned {words.signed(vitals.trading_return)} in"
        f" {words.span(vitals.age_seconds)}."
    )
    if vitals.age_seconds < DAY:
        return told(lived, "That is too short to put as a year's.")
    yearly = words.signed(vitals.trading_return * YEAR / vitals.age_seconds)
    return told(
        lived,
        f"Scaled to a year without compounding that is {yearly}, before my upkeep.",
        "So short a time says little of a year.",
    )


def share_of_fees(context: AnswerContext) -> str | None:
    period = period_of(context.golem, context.span)
    if not (period and period.trading):
        return None
    fees = amount_of(context, period, "fees")
    return (
        f"{period.name} fees, slippage and gas took {words.dollars(fees)}, which is"
        f" {words.percent(fees / period.trading)} of the {words.dollars(period.trading)} that my"
        f" trading and lending {'made' if period.trading > 0 else 'lost'}."
    )


def interest_ahead(context: AnswerContext) -> str | None:
    seconds, pace = (
        times.horizon_in(context.question.text, context.vitals.at),
        _pace(context, "lending"),
    )
    if not (seconds and pace):
        return None
    return (
        f"About {words.dollars(round(pace * seconds / DAY))} in {words.span(seconds)}, if the rate"
        f" holds and I keep {words.dollars(context.vitals.portfolio.lent)} lent."
    )


def worth_ahead(context: AnswerContext) -> str | None:
    vitals = context.vitals
    if not (seconds := times.horizon_in(context.question.text, vitals.at)) or context.question.has(
        "if"
    ):
        return None
    if seconds > vitals.seconds_left:
        return told("I would not live so long.", time_left(context))
    left = max(vitals.nav - round(vitals.burn_per_day * seconds / DAY), 0)
    return (
        f"About {words.dollars(left)} in {words.span(seconds)}, if my trading breaks even and I go"
        f" on spending {words.dollars(vitals.burn_per_day)} a day."
    )


def at_worst(context: AnswerContext) -> str:
    vitals = context.vitals
    limits = vitals.limits
    return told(
        f"A crash could take at most the {words.dollars(context.at_risk)} that moves with ETH now,"
        f" of my {words.dollars(vitals.nav)}."
        if context.at_risk
        else "A crash would take nothing now, as I hold no ETH.",
        f"I am halted if I lose {words.percent(limits.max_drawdown_bps / 10_000)} in"
        f" {words.span(limits.drawdown_window)}.",
        f"I may never put more than {words.percent(limits.max_position_bps / 10_000)} of my worth"
        f" at risk. Living takes {words.dollars(vitals.burn_per_day)} a day besides, and in the"
        " end that can take it all.",
    )


def as_a_part(context: AnswerContext) -> str | None:
    """One flow as a share of its living costs, or of its loss."""
    flows = [
        each
        for each in quantities.flows_in(context.question.text)
        if each not in ("living", "result")
    ]
    if len(flows) != 1 or not context.question.has("of (?:your |the |my )?(?:costs|loss|losses)"):
        return None
    if not (period := period_for(context, flows)):
        return None
    is_of_costs, part = context.question.has("costs"), amount_of(context, period, flows[0])
    whole = amount_of(context, period, "living") if is_of_costs else -period.net
    if whole <= 0 or part < 0:
        return None
    return (
        f"{period.name} {clause_of(flows[0], part)}, which is {words.percent(part / whole)} of the"
        f" {words.dollars(whole)} that I {'spent on living' if is_of_costs else 'lost in all'}."
    )


def saving(context: AnswerContext) -> str:
    burn, rent = context.vitals.burn_per_day, RENT_PER_HOUR * DAY // HOUR
    return (
        f"Thrift could save at most {words.dollars(max(burn - rent, 0))} a day, which is all that"
        f" I spend on thought,"
        f" dreams and art. The {words.dollars(rent)} of rent cannot be cut."
    )
