"""Figures of its closed trades as a whole, and of the one that is open."""

from itertools import takewhile
from statistics import mean

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR
from apps.voice.reasoner import holdings
from apps.voice.reasoner.answer_context import AnswerContext, made, told
from apps.voice.reasoner.periods import closed_trades


def _closed(context: AnswerContext) -> list[Trade]:
    """Those of the span, or the last so many."""
    most = None if context.span else context.question.number_after("last")
    return closed_trades(context.golem, context.span)[:most]


def _results(context: AnswerContext) -> tuple[list[int], list[int]]:
    results = [each.pnl or 0 for each in _closed(context)]
    return [each for each in results if each > 0], [each for each in results if each <= 0]


def _of(context: AnswerContext, closed: list[Trade]) -> str:
    """Which trades a figure is of, to begin its sentence."""
    count = words.count(len(closed), "closed trade")
    return f"{context.span.name.rstrip(',')}, over {count}" if context.span else f"Over {count}"


def averages(context: AnswerContext) -> str | None:
    wins, losses = _results(context)
    if not (wins or losses):
        return None
    sides = [
        f"my average {name} is {words.dollars(round(mean(each)))}" if each else f"I have no {name}"
        for name, each in (("win", wins), ("loss", losses))
    ]
    return (
        f"{_of(context, _closed(context))}, {words.listed(sides)}. The average trade"
        f" {made(round(mean(wins + losses)))}, after costs."
    )


def win_rate(context: AnswerContext) -> str | None:
    wins, losses = _results(context)
    if not (count := len(wins + losses)):
        return None
    return (
        f"{_of(context, _closed(context))}, my win rate is {words.percent(len(wins) / count)}:"
        f" {len(wins)} won and {len(losses)} lost. Together they {made(sum(wins + losses))}."
    )


def profit_factor(context: AnswerContext) -> str | None:
    wins, losses = _results(context)
    if not sum(losses):
        return None
    return (
        f"{_of(context, _closed(context))}, the winners made {words.dollars(sum(wins))} and the"
        f" losers lost {words.dollars(sum(losses))}, which is a profit factor of"
        f" {sum(wins) / -sum(losses):.2f}."
    )


def holding_time(context: AnswerContext) -> str | None:
    if not (closed := _closed(context)):
        return None
    held = [(each.closed_at or 0) - each.at for each in closed]
    return (
        f"{_of(context, closed)} I held for {words.span(mean(held))} on average. The longest was"
        f" {words.span(max(held))}, and the shortest {words.span(min(held))}."
    )


def stakes(context: AnswerContext) -> str | None:
    if not (sums := [each.stake for each in context.newest(Trade, shadow=False)]):
        return None
    return (
        f"My average stake is {words.dollars(round(mean(sums)))}. The largest was"
        f" {words.dollars(max(sums))}, and the smallest {words.dollars(min(sums))}."
    )


def cost_of_each(context: AnswerContext) -> str | None:
    if not (closed := _closed(context)):
        return None
    paid = mean(each.fees + each.slippage + each.gas for each in closed)
    share = words.percent(paid / mean(each.stake for each in closed))
    return (
        f"{_of(context, closed)} I paid {words.dollars(round(paid))} a trade in fees, slippage"
        f" and gas,"
        f" which is {share} of the stake."
    )


def cost_of_another(context: AnswerContext) -> str:
    return told(
        "I know a swap's cost only once it is made.",
        cost_of_each(context) or "I have closed no trade to go by.",
    )


def frequency(context: AnswerContext) -> str | None:
    staked, age = context.newest(Trade, shadow=False), context.vitals.age_seconds
    if not staked or age < DAY:
        return None
    return (
        f"I open {len(staked) * DAY / age:.1f} trades a day: {len(staked)} in {words.span(age)}."
        f" The last was {context.ago(staked[0].at)}."
    )


def streak(context: AnswerContext) -> str | None:
    if not (won := [(each.pnl or 0) > 0 for each in closed_trades(context.golem, None)]):
        return None
    marks = "".join("w" if each else "l" for each in won)
    run = len(list(takewhile(won[0].__eq__, won)))
    best, worst = (max(map(len, marks.split(other))) for other in "lw")
    return (
        f"I have {'won' if won[0] else 'lost'} my last {words.count(run, 'trade')}. My longest"
        f" run of wins is {best}, and of losses {worst}."
    ).replace("last one trade", "last trade")


def stopped_out(context: AnswerContext) -> str | None:
    if not (closed := _closed(context)):
        return None
    stopped = sum("my stop" in (each.exit_reason or "") for each in closed)
    reached = sum("target" in (each.exit_reason or "") for each in closed)
    return (
        f"{_of(context, closed)}, {stopped or 'none'} ended at the stop and {reached or 'none'}"
        f" at the"
        " target."
    )


def worst_dip(context: AnswerContext) -> str | None:
    if not (closed := _closed(context)):
        return None
    dips = [each.worst_return for each in closed]
    return (
        f"{_of(context, closed)}, the deepest that one fell while open was"
        f" {words.percent(min(dips))}, and"
        f" the average was {words.percent(mean(dips))}."
    )


def practice(context: AnswerContext) -> str:
    after = context.after
    span = context.span or (after.timed_span if after and after.topic == "shadow" else None)
    closed = closed_trades(context.golem, span, shadow=True)
    wins = sum((each.pnl or 0) > 0 for each in closed)
    lead = f"{span.name} I closed" if span else "In all I have closed"
    return told(
        f"{lead} {words.count(len(closed), 'practice trade')}.",
        f"{wins} won, and together they would have {made(sum(each.pnl or 0 for each in closed))}."
        if closed
        else None,
    )


def time_left(context: AnswerContext) -> str | None:
    rule = context.state.desk.position
    if not (context.vitals.position and rule and rule.holding):
        return None
    left = words.span(rule.holding.until - context.state.age)
    return f"It has about {left} left at most. My stop or my target may end it sooner."


def odds(context: AnswerContext) -> str | None:
    """A random walk reaches the nearer of two levels first, in proportion to how much nearer."""
    held, price = context.vitals.position, context.vitals.price
    if not (held and held.target_price and held.stop_price < price < held.target_price):
        return None
    first = (price - held.stop_price) / (held.target_price - held.stop_price)
    return (
        f"By distance alone, it is {words.percent(first)} that ETH reaches my target of"
        f" {words.price(held.target_price)} first, and {words.percent(1 - first)} my stop of"
        f" {words.price(held.stop_price)}. The trade's time may run out before either."
    )


def leverage(context: AnswerContext) -> str:
    share = words.percent(context.at_risk / max(context.vitals.nav, 1))
    return f"I use no leverage, and never borrow or short. {share} of my worth is at risk now."


def entry(context: AnswerContext) -> str | None:
    vitals = context.vitals
    if not (held := vitals.position):
        if vitals.portfolio.held >= DOLLAR and (bought := holdings.dealings(context, bought=True)):
            return told(bought, f"ETH is at {words.price(vitals.price)} now.")
        last = next(iter(context.newest(Trade, 1, shadow=False)), None)
        if last is None:
            return None
        return f"I have no trade open. In my last, I bought at {words.price(last.entry_price)}."
    return told(
        f"I got in at {words.price(held.entry_price)}, with {words.dollars(held.stake)}. ETH is at"
        f" {words.price(vitals.price)}, so the trade has {made(held.value - held.stake)}.",
        _held_apart(context),
    )


def size(context: AnswerContext) -> str | None:
    vitals = context.vitals
    if not (held := vitals.position):
        return None
    whole = "In all, outside my range," if vitals.portfolio.open_range else "In all"
    return (
        f"My open trade is {held.value / DOLLAR / vitals.price:.4f} ETH, worth"
        f" {words.dollars(held.value)}, which is {context.share(held.value)}."
        f" {whole} I hold {vitals.portfolio.ether / DOLLAR / vitals.price:.4f} ETH, or"
        f" {words.dollars(vitals.portfolio.ether)}."
    )


def unrealised(context: AnswerContext) -> str | None:
    if not (held := context.vitals.position):
        return None
    gain = held.value - held.stake
    return told(
        f"My open trade is worth {words.dollars(held.value)}, and has"
        f" {made(gain)}, or {words.signed(gain / held.stake)}: I bought at"
        f" {words.price(held.entry_price)}, and ETH is at {words.price(context.vitals.price)}.",
        _held_apart(context),
    )


def _held_apart(context: AnswerContext) -> str | None:
    return holdings.result(context)[1] if context.vitals.portfolio.held >= DOLLAR else None


def break_even(context: AnswerContext) -> str | None:
    vitals = context.vitals
    if (held := vitals.position) and held.value:
        name, level = "My open trade", vitals.price * held.stake / held.value
    elif vitals.portfolio.held >= DOLLAR:
        name = "The ETH that I hold"
        level = vitals.price * (1 - holdings.result(context)[0] / vitals.portfolio.held)
    else:
        return None
    return (
        f"{name} gets back what I paid at about {words.price(level)}, before the cost of selling."
        f" ETH is at {words.price(context.vitals.price)}."
    )


def distances(context: AnswerContext) -> str | None:
    held, price = context.vitals.position, context.vitals.price
    if not held:
        return None

    def away(name: str, level: float) -> str:
        side = "above" if level > price else "below"
        return (
            f"My {name} is {words.price(level)}, which is {words.percent(level / price - 1)}"
            f" ({words.price(abs(level - price))}) {side} ETH's {words.price(price)}."
        )

    parts = [away("stop", held.stop_price), held.target_price and away("target", held.target_price)]
    return told(*(each or None for each in parts[:: 1 if context.question.has("stop") else -1]))


def risk_and_reward(context: AnswerContext) -> str | None:
    if not ((held := context.vitals.position) and held.target_price):
        return None
    ratio = (held.target_price - held.entry_price) / (held.entry_price - held.stop_price)
    loss, gain = (worth(held.wei, at) - held.stake for at in (held.stop_price, held.target_price))
    return (
        f"From my entry at {words.price(held.entry_price)}, the reward is {ratio:.1f} times the"
        f" risk. At my stop of {words.price(held.stop_price)} I would have {made(loss)}, and at my"
        f" target of {words.price(held.target_price)} I would have {made(gain)}."
    )
