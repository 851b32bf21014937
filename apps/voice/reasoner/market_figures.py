"""Measures of the market other than its change: its average, extremes, swings and volume."""

from math import expm1
from typing import NamedTuple

from django.db.models import Avg, Max, Min, QuerySet, Sum

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.language import Watch, Watched, WatchState
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE, YEAR
from apps.market.candles import Candle
from apps.market.models import ClosedCandle
from apps.voice.reasoner.answer_context import AnswerContext, told
from apps.voice.reasoner.periods import true_name
from apps.voice.understanding import times

_RSI, _RSI_WARMING = "rsi(14)", 150
_LONGEST = 90 * DAY  # that is read to answer one question


class _Prices(NamedTuple):
    name: str  # true of as much of the span as is recorded
    candles: QuerySet[ClosedCandle]
    first: ClosedCandle
    last: ClosedCandle

    @property
    def change(self) -> float:
        return self.last.close / self.first.open - 1


def _prices(span: times.Span, *, start: int, now: int) -> _Prices | None:
    candles = ClosedCandle.objects.filter(pk__gt=start, pk__lte=span.end).order_by("pk")
    first, last = candles.first(), candles.last()
    if not (first and last):
        return None
    name = true_name(span, first.opens_at, last.pk, now=now)
    if first.opens_at - span.start > HOUR:
        name += ", which is as far back as I look,"
    return _Prices(name, candles, first, last)


def _asked_about(context: AnswerContext, usual: int) -> _Prices | None:
    now = context.vitals.at
    span = context.span or times.last(usual, now)
    if context.question.has("born|birth|hatched|your life|ever|all time") or (
        not context.span and context.question.has("(?:high|low)est ~(?:been|seen)")
    ):
        span = times.Span(context.golem.born_at, now, "Since my birth")
    return _prices(span, start=max(span.start, span.end - _LONGEST), now=now)


def _against(price: float, level: float) -> str:
    return f"{words.percent(price / level - 1)} {'above' if price > level else 'below'}"


def change(context: AnswerContext) -> float | None:
    prices = _asked_about(context, DAY)
    return prices.change if prices else None


def average(context: AnswerContext) -> str | None:
    if not (prices := _asked_about(context, DAY)):
        return None
    price, level = context.vitals.price, prices.candles.aggregate(level=Avg("close"))["level"]
    return (
        f"{prices.name} ETH averaged {words.price(level)}. At {words.price(price)} it is"
        f" {_against(price, level)} that."
    )


def extremes(context: AnswerContext) -> str | None:
    if not (prices := _asked_about(context, DAY)):
        return None
    name, top, bottom = prices.name, prices.candles.latest("high"), prices.candles.earliest("low")
    price = context.vitals.price
    return told(
        "I draw no lines on the chart, but I can give you the extremes."
        if context.question.has("support|resistance|levels")
        else None,
        f"{name} ETH's high was {words.price(top.high)}, on {times.moment(top.opens_at)}, and its"
        f" low {words.price(bottom.low)}, on {times.moment(bottom.opens_at)}: a spread of"
        f" {words.percent(top.high / bottom.low - 1)}.",
        f"At {words.price(price)} it is {_against(price, top.high)} the high, and"
        f" {_against(price, bottom.low)} the low.",
    )


def dearness(context: AnswerContext) -> str | None:
    if not (prices := _asked_about(context, times.WEEK)):
        return None
    reach = prices.candles.aggregate(low=Min("low"), high=Max("high"), level=Avg("close"))
    price = context.vitals.price
    return (
        f"I cannot say what ETH ought to cost, only where it has been. {prices.name} it ran from"
        f" {words.price(reach['low'])} to {words.price(reach['high'])}, and at {words.price(price)}"
        f" it is {_against(price, reach['level'])} its average."
    )


def swings(context: AnswerContext) -> str:
    senses = context.state.senses
    feel = "rougher than" if senses.heat > 1.15 else "calmer than" if senses.heat < 0.85 else "as"
    daily = senses.deviation(DAY / MINUTE)
    return told(
        f"Just now the market is {feel} usual, with swings {senses.heat:.1f} times their size over"
        " the last days.",
        f"An ordinary day moves ETH {words.percent(expm1(daily))} either way, which is a volatility"
        f" of {words.percent(daily * (YEAR / DAY) ** 0.5)} a year.",
        extremes(context) if context.span else None,
    )


def volume(context: AnswerContext) -> str | None:
    prices = _asked_about(context, DAY)
    if not (prices and (traded := prices.candles.aggregate(all=Sum("volume"))["all"])):
        return None
    return f"{prices.name} {traded:,.0f} ETH changed hands on the market that my prices come from."


def swings_and_volume(context: AnswerContext) -> str:
    """ "Vol" is short for either."""
    return told(swings(context), volume(context))


def rsi(context: AnswerContext) -> str | None:
    last = context.vitals.at // HOUR * HOUR
    hours = range(last - _RSI_WARMING * HOUR, last + 1, HOUR)
    closes = ClosedCandle.objects.filter(pk__in=hours).order_by("pk").values_list("pk", "close")
    watch, state, value = Watch([Watched(HOUR, _RSI, "number")]), WatchState(), None
    for at, close in closes:
        for bar in watch.take(state, Candle(at - HOUR, at, close, close, close, close, 0)):
            value = bar.amount(_RSI)
    if value is None:
        return None
    verdict = "overbought" if value > 70 else "oversold" if value < 30 else None
    return (
        f"On hourly bars ETH's RSI is {value:.0f}, which is"
        f" {verdict or 'neither overbought nor oversold'}."
    )


def unseen(context: AnswerContext) -> str:
    return (
        "I have no figure for that: I see only ETH's price and volume, and the rates of lending and"
        f" the pool. ETH is at {words.price(context.vitals.price)}."
    )


def moves(span: times.Span, *, extremes: bool = False) -> str:
    now = ClosedCandle.objects.aggregate(last=Max("pk", default=0))["last"]
    if not (prices := _prices(span, start=span.start, now=now)):
        return f"{span.name} I have no prices on record."
    name, candles, first, last = prices
    if extremes:
        reach = candles.aggregate(low=Min("low"), high=Max("high"))
        return (
            f"{name} its high was {words.price(reach['high'])} and its low"
            f" {words.price(reach['low'])}."
        )
    return (
        f"{name} ETH {words.moved(prices.change)}, from {words.price(first.open)} to"
        f" {words.price(last.close)}."
    )
