"""Answers to being asked for an alert. Only ETH's price can have one."""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from apps.golems.mind.protocol import words
from apps.voice.reasoner import forecasts
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Source, told
from apps.voice.understanding import times
from apps.voice.understanding.topics import FALLING, RISING
from apps.voice.understanding.wording import plain, whole_words

NEWS = Source("Notifications", "news")

_NOT_THE_PRICE = (
    "rates?|apy|apr|yield|interest|balance|worth|nav|purse|money|cash|vitality|health|rsi|macd"
    "|volume|vol|volatility|pnl|drawdown|loss|losses|range|bound|edge|stop|average|btc|bitcoin|gas"
    "|summary|digest|report|update"
    "|(?:if|when|whenever|before|once|time) (?:you|your|anything|something|things"
    "|it gets worse)(?! (?:see|notice))"
)
_REMOVING = (
    "cancel|remove|delete|clear|scrap|drop the|kill|get rid|turn off|no longer"
    "|no more|(?:stop|do not|never) (?:\\w+ ){0,2}(?:alert|ping|notif|tell|warn)\\w*"
)


class Waiting(NamedTuple):
    direction: str
    price: Decimal

    def __str__(self) -> str:
        return f"ETH {self.direction} {words.price(float(self.price))}"


def waiting(context: AnswerContext) -> list[Waiting]:
    """The newest comes first."""
    assert context.golem.owner
    alerts = context.golem.owner.price_alerts.filter(met_at=None).order_by("-pk")
    return [Waiting(each.direction, each.price) for each in alerts]


def removal(alert: Waiting) -> Reply:
    return Reply(
        f"I can remove your alert for {alert}. Shall I?",
        "I act only once you confirm.",
        [NEWS],
        f"/unalert {alert.price}".removesuffix(".00"),
    )


def _meant(context: AnswerContext, alerts: list[Waiting], level: float | None) -> Waiting:
    if level:
        return min(alerts, key=lambda each: abs(float(each.price) - level))
    by_price = sorted(alerts, key=lambda each: each.price)
    named = {
        "first|older": alerts[-1],
        "low\\w*|bottom": by_price[0],
        "high\\w*|upper|top": by_price[-1],
    }
    return next((each for signs, each in named.items() if context.question.has(signs)), alerts[0])


def _listed(context: AnswerContext, level: float | None) -> Reply:
    if not (alerts := waiting(context)):
        return Reply("You have no price alert waiting.", "", [NEWS])
    if context.question.has(_REMOVING):
        removed = removal(_meant(context, alerts, level))
        is_of_all = alerts[1:] and context.question.has("both|all|them")
        lead = "I remove one at a time, so ask me again after this." if is_of_all else None
        return replace(removed, text=told(lead, removed.text))
    each = words.listed([str(alert) for alert in reversed(alerts)])
    return Reply(f"You have {words.count(len(alerts), 'alert')} waiting, for {each}.", "", [NEWS])


def _of_something_else(context: AnswerContext) -> Reply:
    pooled, nearest = context.vitals.portfolio.open_range, None
    if pooled and context.question.has("range|bound|edge"):
        nearest = (
            f"My range ends at {words.price(pooled.lower)} and {words.price(pooled.upper)}, so you"
            " could ask for those prices."
        )
    text = told(
        "I cannot set an alert on that: from here I can watch only ETH's price.",
        nearest,
        "On the Notifications page you can choose to be told of my questions, my danger and my"
        " death, and get a daily digest.",
    )
    return Reply(text, "From here I can set only price alerts.", [NEWS], asks="alert")


def _own_level(context: AnswerContext) -> float | None:
    """Its stop, its target or an edge of its range, if that is what is named."""
    held, pooled = context.vitals.position, context.vitals.portfolio.open_range
    levels = {
        "(?:your|the) stop|stopped out": held and held.stop_price,
        "target": held and held.target_price,
        "(?:lower|bottom) (?:bound|edge|end|of)": pooled and pooled.lower,
        "(?:upper|top) (?:bound|edge|end|of)": pooled and pooled.upper,
    }
    named = (level for signs, level in levels.items() if level and context.question.has(signs))
    return next(map(round, named), None)


def _move_either_way(context: AnswerContext) -> float | None:
    """In dollars, if the size of a move is named, and both ways or neither."""
    question, price = context.question, context.vitals.price
    if len(figures := question.figures()) != 1:
        return None
    text = whole_words("over|above|past").sub("", question.text)  # as in "over 3%"
    rises, falls = (bool(whole_words(way).search(text)) for way in (RISING, FALLING))
    if rises != falls and not question.has("either (?:way|direction)|both ways"):
        return None
    size = float(figures[0].value)
    if figures[0].unit == "percent":
        return price * size / 100 if size < 100 else None
    is_a_move = question.has("(?:moves?|swings?|changes?)(?! (?:to|above|below|under|past))")
    return size if is_a_move and size < price / 2 else None


def alert(context: AnswerContext) -> Reply:
    question, price = context.question, context.vitals.price
    level = forecasts.named_level(question, price, rising=not question.has(FALLING))
    if (move := _move_either_way(context)) and not question.has(_REMOVING):
        level = round(price + move)
    if not question.has(_REMOVING) and level is None and (own := _own_level(context)):
        return at_level(context, own)
    if level is None and context.after and question.has("there|that|instead|then"):
        last = replace(question, said=context.after.question, text=plain(context.after.question))
        level = forecasts.named_level(last, price, rising=not last.has(FALLING))
    if question.has(f"{_REMOVING}|(?:what|which|any|my|list|many) (?:\\w+ )?alerts|is ~alert ~set"):
        return _listed(context, level)
    if (
        question.has(_NOT_THE_PRICE)
        and not (level and question.has("eth|price") and not question.has("%|rsi|vol\\w*"))
    ) or (level is None and question.has("notifications?|happens|remind|hours?|minutes?")):
        return _of_something_else(context)
    if level is None:
        return Reply(
            f"At what price shall I alert you? ETH is at {words.price(price)}.", asks="alert"
        )
    return at_level(context, level)


def at_level(context: AnswerContext, level: float) -> Reply:
    question, price = context.question, context.vitals.price
    side, level = "above" if level > price else "below", round(level, 0 if question.has("%") else 2)
    wanted = question.first_of({"above": "above|over", "below": "below|under"})
    move, left_out = _move_either_way(context), None
    if move:
        other = words.price(round(price - move if side == "above" else price + move))
        left_out = (
            "A move either way takes two alerts, and I set one at a time, so ask me for"
            f" {other} after this."
        )
    elif len(question.figures()) > 1 or question.has("either (?:way|direction)"):
        left_out = "I set one at a time, so ask me for the other after this."
    is_timed = times.names_a_time(question.text) or question.has("every|each time|whenever")
    if wanted not in (None, side) and not (left_out or question.has("%")):
        text = (
            f"ETH is already {wanted} {words.price(level)}: it is at {words.price(price)}. At"
            " what price shall I alert you?"
        )
        return Reply(text, asks="alert")
    return Reply(
        told(
            left_out,
            "An alert waits for one price, with no time limit, and fires once."
            if is_timed
            else None,
            f"I can alert you once ETH goes {side} {words.price(level)}. It is at"
            f" {words.price(price)}. Shall I set that?",
        ),
        "An alert fires once. It shows in the portal, and on any channel that you have set up.",
        [NEWS],
        f"/alert {side} {level:.2f}".removesuffix(".00"),
        how_long="It waits until the price is reached, or you remove it.",
    )
