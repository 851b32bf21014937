"""One sum of money in the terms that were asked: as a rate, as a share, or against another."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR, TRADING_COSTS
from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR
from apps.voice.reasoner.answer_context import AnswerContext, made, told
from apps.voice.reasoner.periods import Period, closed_trades, period_of
from apps.voice.understanding import quantities, times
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
    "fees": ("fees, slippage and gas", "fees"),
    "gas": ("gas", "fees"),
    "slippage": ("slippage", "fees"),
}
_INCOMES = (*quantities.INCOMES, "result")
_PLACES = {"pool": "in the pool", "lent": "lent", "cash": "in cash", "eth": "in ETH"}
_MOST_DAYS = 7


def _last_flows(context: AnswerContext) -> list[str]:
    """What "that" stands for."""
    if not (after := context.after):
        return []
    usual = [name for name, (_, topic) in FLOWS.items() if topic == after.topic][:1]
    named = quantities.flows_in(plain(after.question))
    return (usual or named) if named in ([], ["result"]) else named


def flows_meant(context: AnswerContext) -> list[str]:
    named, last = quantities.flows_in(context.question.text), _last_flows(context)
    is_vague = named in (["result"], ["living"]) and context.question.has("that|it")
    if is_vague and last and (named[0] in _INCOMES) == (last[0] in _INCOMES):
        return last
    return named or last


def _amount(context: AnswerContext, period: Period, flow: str) -> int:
    """What an income made, or what a cost took."""
    match flow:
        case "lending":
            return -period.paid_to("interest")
        case "pool":
            return context.vitals.portfolio.sources.pool_fees
        case "trades":
            span = times.Span(period.start, period.end, "")
            return sum(each.pnl or 0 for each in closed_trades(context.golem, span))
        case "result":
            return period.trading
        case "living":
            return sum(period.living_costs().values())
        case "fees":
            return sum(map(period.paid_to, TRADING_COSTS))
        case "rent" | "thinking" | "dreaming" | "gas" | "slippage":
            return period.paid_to(flow)
    raise ValueError(flow)


def _clause(flow: str, amount: int) -> str:
    deed = made(amount) if flow in _INCOMES else f"cost me {words.dollars(amount)}"
    return f"{FLOWS[flow][0]} {deed}"


def _period(context: AnswerContext, flows: list[str]) -> Period | None:
    """A range's fees are booked only when it closes, so they are known only for a whole life."""
    return period_of(context.golem, None if "pool" in flows else context.span)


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
    if not (flows and rate and (period := _period(context, flows))):
        return None
    flow, (unit, seconds), lived = flows[0], rate, period.end - period.start
    amount, each = _amount(context, period, flow), f"{'an' if unit == 'hour' else 'a'} {unit}"
    so_far = f"{period.name} {_clause(flow, amount)}."
    pace = _pace(context, flow)
    if pace is None and context.question.has("will|can|could|expect"):
        return None
    if pace is not None and (lived < HOUR or not context.question.has("average|did|has|have")):
        verb = "earns" if flow in _INCOMES else "costs"
        figure = words.dollars(round(pace * seconds / DAY))
        return f"As things stand, {FLOWS[flow][0]} {verb} me {figure} {each}. {so_far}"
    if lived < HOUR:
        return f"I am too young to have an average. {so_far}"
    average = f"On average {_clause(flow, round(amount * seconds / lived))} {each}."
    net = f"After all costs I {made(round(period.net * seconds / lived))} {each}."
    return told(average, net if flow == "result" else None, so_far)


def compared(context: AnswerContext) -> str | None:
    question = context.question
    flows = quantities.flows_in(question.text)
    if len(flows) < 2 and question.has("that|it|which|those|they|them"):
        earlier = [each for each in _last_flows(context) if each not in flows]
        flows = [*earlier, *flows] if flows else earlier
    if len(flows) < 2 and question.has("which ~(?:better|more|best)") and flows[:1] != ["living"]:
        flows = ["lending", "pool"] if {"lending", "pool"} & set(flows) else flows
    if len(flows) < 2 or not (period := _period(context, flows)):
        return None
    amounts = {flow: _amount(context, period, flow) for flow in flows[:3]}
    first, second, *_ = amounts.values()
    figures = f"{period.name} {words.listed([_clause(*each) for each in amounts.items()])}."
    if question.has("per dollar|for (?:its|the) size|relative|efficient"):
        return told(_yields(context), figures)
    if first == second:
        return told("They are level.", figures)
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
        incomes = [amount for flow, amount in amounts.items() if flow in _INCOMES]
        costs = [amount for flow, amount in amounts.items() if flow not in _INCOMES]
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
    are_incomes = amounts.keys() <= set(_INCOMES)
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


def of_one_venue(context: AnswerContext) -> str | None:
    flows = [each for each in quantities.flows_in(context.question.text) if each != "living"]
    if len(flows) != 1 or flows[0] not in quantities.INCOMES:
        return None
    if flows == ["trades"] and not context.question.has("alone|only|just|itself|purely|closed"):
        return None
    if not (period := _period(context, flows)):
        return None
    text = f"{period.name} {_clause(flows[0], _amount(context, period, flows[0]))}."
    if flows != ["pool"]:
        return text
    if not context.vitals.counts.ranges:
        return "I have never put money in the pool, so it has made me nothing."
    against = context.vitals.portfolio.pool_against_holding
    return told(
        "I keep the pool's fees for my whole life, and not by the day." if context.span else None,
        text,
        f"With the price's moves and their costs counted, my ranges have done"
        f" {words.dollars(against)} {'better' if against > 0 else 'worse'} than holding the same"
        " coins.",
    )


def before_costs(context: AnswerContext) -> str | None:
    if not (period := period_of(context.golem, context.span)):
        return None
    fees = _amount(context, period, "fees")
    before = f"Before fees, slippage and gas, my trading and lending {made(period.trading + fees)}."
    if context.question.has("rent|living|upkeep|running"):
        before = f"Leaving out rent and my other upkeep, I {made(period.trading)}."
    return (
        f"{period.name.rstrip(',')}, {words.lower(before)} Fees, slippage and gas took"
        f" {words.dollars(fees)}, and after every cost I {made(period.net)}."
    )


def as_a_return(context: AnswerContext) -> str | None:
    vitals = context.vitals
    if not (period := period_of(context.golem, context.span)):
        return None
    base = -vitals.accounts.get("owner", 0) if period.is_whole_life else period.worth - period.net
    if base <= 0:
        return None
    of = "that you put in" if period.is_whole_life else "that I began it with"
    return told(
        f"{period.name} I {made(period.net)} after all costs, which is"
        f" {words.signed(period.net / base)} of the {words.dollars(base)} {of}.",
        f"My trading alone has returned {words.signed(vitals.trading_return)} over my life.",
    )


def as_a_share(context: AnswerContext) -> str | None:
    vitals, portfolio = context.vitals, context.vitals.portfolio
    sums = {
        "pool": portfolio.in_ranges,
        "lent": portfolio.lent,
        "cash": vitals.balance,
        "eth": portfolio.ether,
    }
    asked = [name for name, signs in quantities.PLACES.items() if context.question.has(signs)]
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
    flows = [each for each in flows_meant(context) if each in ("rent", "thinking", "dreaming")]
    if not (flows and (period := _period(context, flows))):
        return None
    part, whole = _amount(context, period, flows[0]), _amount(context, period, "living")
    return (
        f"{period.name} {_clause(flows[0], part)}, which is {words.percent(part / max(whole, 1))}"
        f" of the {words.dollars(whole)} that I spent on living."
    )


def _days(context: AnswerContext) -> list[Period]:
    """Its last few, from today back."""
    today = times.span_in("today", context.vitals.at)
    assert today
    days = (period_of(context.golem, today.earlier(steps)) for steps in range(_MOST_DAYS))
    return [day for day in days if day]


def _weekday(day: Period) -> str:
    return times.moment((day.start + day.end) // 2, "l")


def by_day(context: AnswerContext) -> str | None:
    question = context.question
    flow = next((each for each in flows_meant(context) if each != "pool"), "result")
    amounts = {_weekday(day): _amount(context, day, flow) for day in _days(context)}
    if not amounts:
        return None
    among = f"Over the last {words.count(len(amounts), 'day').removeprefix('one ')}"
    if question.has("how many"):
        good = sum(amount > 0 for amount in amounts.values())
        return f"{among}, today included, {FLOWS[flow][0]} came out above zero on {good or 'none'}."
    if not question.has("which|what day"):
        each = [f"{_clause(flow, amount).removeprefix(FLOWS[flow][0])[1:]} on {day}"
                for day, amount in reversed(amounts.items())]  # fmt: skip
        return f"{among}, {FLOWS[flow][0]} {words.listed(each)}."
    choose = min if question.has("least|cheapest|worst|lowest|los\\w+") else max
    day = choose(amounts, key=amounts.__getitem__)
    return f"{among} it was {day}, when {_clause(flow, amounts[day])}."


def days_in_profit(context: AnswerContext) -> str | None:
    if not (days := _days(context)):
        return None
    best, good = max(days, key=lambda day: day.net), sum(day.net > 0 for day in days)
    return (
        f"Of my last {words.count(len(days), 'day')}, I came out ahead after all costs on"
        f" {good or 'none'}. The best was {_weekday(best)}, when I {made(best.net)}."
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
    fees = _amount(context, period, "fees")
    return (
        f"{period.name} fees, slippage and gas took {words.dollars(fees)}, which is"
        f" {words.percent(fees / period.trading)} of the {words.dollars(period.trading)} that my"
        f" trading {'made' if period.trading > 0 else 'lost'}."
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
        return (
            f"I would not live so long: at this pace I have {words.span(vitals.seconds_left)} at"
            " most."
        )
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
    if not (period := _period(context, flows)):
        return None
    is_of_costs, part = context.question.has("costs"), _amount(context, period, flows[0])
    whole = _amount(context, period, "living") if is_of_costs else -period.net
    if whole <= 0 or part < 0:
        return None
    return (
        f"{period.name} {_clause(flows[0], part)}, which is {words.percent(part / whole)} of the"
        f" {words.dollars(whole)} that I {'spent on living' if is_of_costs else 'lost in all'}."
    )


def saving(context: AnswerContext) -> str:
    burn, rent = context.vitals.burn_per_day, RENT_PER_HOUR * DAY // HOUR
    return (
        f"At most {words.dollars(max(burn - rent, 0))} a day, which is all that I spend on thought,"
        f" dreams and art. The {words.dollars(rent)} of rent cannot be cut."
    )
