"""Answers on what it bought and sold, why, and whether it should have."""

from dataclasses import replace

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.portfolio import Rebalanced
from apps.golems.mind.protocol.records import Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.voice.reasoner import extremes, venues
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    TRADES,
    VAULT,
    AnswerContext,
    Reply,
    Thing,
    made,
    told,
)
from apps.voice.reasoner.holdings import dealings, eth_held, holding, other_dealings
from apps.voice.reasoner.intentions import RULES_EARN_MONEY, idle, source
from apps.voice.reasoner.periods import closed_trades
from apps.voice.reasoner.trade_accounts import account_of, how_bought, how_sold, judged
from apps.voice.understanding.times import Span

_USUALLY_LISTED, _MOST_LISTED = 3, 10
_SEVERAL = "trades|history|list"


def sale(context: AnswerContext) -> Reply:
    if number := context.number_of("trade"):
        return _numbered(context, number, "sale")
    if found := context.at_place(closed_trades(context.golem, None)):
        return account_of(context, found, "sale")
    if context.place:
        return NOTHING_MORE
    if sold := dealings(context, bought=False):
        return replace(kept := holding(context), text=told(sold, kept.reasons))
    if context.vitals.portfolio.ether:
        unsold = "I have sold none of the ETH that I hold."
        return replace(_prefixed(unsold, position(context)), when=unsold)
    return _prefixed(
        "I have never sold on a signal, for I have never bought on one.", idle(context)
    )


def purchase(context: AnswerContext) -> Reply:
    prices = [float(each.value) for each in context.question.figures()][:1]
    for each in context.newest(Trade, shadow=False) if prices else ():
        if abs(each.entry_price - prices[0]) <= 1:
            return account_of(context, each, "purchase")
    if number := context.number_of("trade"):
        return _numbered(context, number, "purchase")
    is_of_holding = not (context.vitals.position or context.place or context.question.has("trade"))
    if (
        context.vitals.portfolio.held >= DOLLAR
        and is_of_holding
        and _held_since_last_trade(context)
    ):
        kept = holding(context)
        return replace(kept, text=told(dealings(context, bought=True), kept.reasons))
    found = context.latest(Trade, shadow=False)
    if found or context.place:
        return account_of(context, found, "purchase")
    return _prefixed("I have bought nothing on a signal yet.", idle(context))


def _held_since_last_trade(context: AnswerContext) -> bool:
    last = context.latest(Trade, shadow=False)
    bought = (at for at, news in context.events(Rebalanced) if news.amount > 0)
    return not last or next(bought, 0) > last.at


def trade(context: AnswerContext) -> Reply:
    question = context.question
    staked = context.newest(Trade, shadow=False)
    if question.has("first") and staked and not context.place:
        return account_of(context, staked[-1], "trade")
    if question.has(
        "losing|loss|winning|win|closed|finished|yesterday|night|overnight"
    ) and not question.has("^(?:was|did)"):
        return _last_closed(context)
    if number := context.number_of("trade"):
        return _numbered(context, number, "trade")
    if not staked:
        return purchase(context)
    if question.has(_SEVERAL) and not context.place and len(staked) > 1:
        wanted = next((int(each.value) for each in question.figures()), _USUALLY_LISTED)
        shown = staked[: _MOST_LISTED if question.has("all|every") else min(wanted, _MOST_LISTED)]
        shown = shown or staked[:1]
        results = [
            f"trade {each.id} {'is still open' if each.pnl is None else made(each.pnl)}"
            for each in shown
        ]
        text = f"Of my {len(staked)} trades, from the latest back, {words.listed(results)}."
        return replace(
            account_of(context, staked[0], "trade"),
            text=text,
            things=tuple(Thing("trade", each.id) for each in shown),
            listed=tuple(each.id for each in shown),
        )
    return account_of(context, context.at_place(staked), "trade")


def _span_asked(context: AnswerContext) -> Span | None:
    """Here "more" means the next trade of the same span, and not an earlier span."""
    return replace(context, question=replace(context.question, place=0)).span


def _last_closed(context: AnswerContext) -> Reply:
    sign = context.question.has("winning|win") - context.question.has("losing|loss")
    closed = closed_trades(context.golem, _span_asked(context))
    if found := context.at_place([each for each in closed if (each.pnl or 0) * sign >= 0]):
        return account_of(context, found, "trade")
    return Reply("I have closed no such trade.", tally(context).text, [TRADES])


def best_trade(context: AnswerContext) -> Reply:
    return _ranked(context, "best")


def worst_trade(context: AnswerContext) -> Reply:
    return _ranked(context, "worst")


def _ranked(context: AnswerContext, rank: str) -> Reply:
    span = _span_asked(context)
    closed = closed_trades(context.golem, span)
    is_of_trades = context.question.has("trades?|win|winner|loser|sale") or context.place
    if not (closed and is_of_trades):
        moves = extremes.ranked(context, span, rank)
        if not closed or (moves[0].thing or ("",))[0] != "trade":
            return _of_any_kind(context, moves, rank, has_traded=bool(closed))
    closed.sort(key=lambda each: each.pnl or 0, reverse=rank == "best")
    if not (found := context.at_place(closed)):
        return NOTHING_MORE
    lead = f"{span.name} my {rank} was" if span else f"My {rank} was"
    lead = "Next comes" if context.place else lead
    account = account_of(context, found, "trade")
    if context.question.has("best ~worst|worst ~best") and not context.place:
        worst, best = (choose(closed, key=lambda each: each.pnl or 0) for choose in (min, max))
        text = (
            f"My best was trade {best.id}, which {made(best.pnl or 0)}. My worst was trade"
            f" {worst.id}, which {made(worst.pnl or 0)}."
        )
        return replace(account_of(context, worst, "trade"), text=text)
    text = f"{lead} trade {found.id}, which {made(found.pnl or 0)}. {how_bought(context, found)}"
    return replace(account, text=told(text, how_sold(context, found)))


def _of_any_kind(
    context: AnswerContext, moves: list[extremes.Move], rank: str, *, has_traded: bool
) -> Reply:
    span = _span_asked(context)
    lack = f"{span.name} I closed no trade" if span else "I have closed no trade"
    if context.place:
        return NOTHING_MORE
    if not moves:
        text = f"{lack}, and {'no range either' if span else 'have staked no range'}."
        return Reply(text, idle(context).text, [TRADES])
    (first, *others), interest = moves, context.vitals.portfolio.sources.interest
    others = [each for each in others if (each.gain > 0) == (rank == "best")]
    text = told(
        f"{lack}." if context.question.has("trades?") and not has_traded else None,
        f"Lending has {made(interest)}." if rank == "best" and interest and not span else None,
        f"{f'{span.name} of' if span else 'Of'} what I staked, the {rank} was {first.account}.",
        f"Of other kinds, the {rank} was {', and '.join(each.account for each in others)}."
        if others
        else None,
    )
    if first.thing is None:
        return replace(holding(context), text=text)
    found = next(each for each in context.ranges if each.id == first.thing.number)
    return Reply(
        text,
        told(venues.range_story(context, found), venues.range_result(found)),
        [VAULT],
        when=context.dated(found.at),
        how_much=venues.range_result(found),
        things=(first.thing,),
    )


def _numbered(context: AnswerContext, number: int, side: str) -> Reply:
    if found := context.one(Trade, number):
        return account_of(context, found, side)
    opened = words.count(context.state.count("trade"), "trade")
    return Reply(
        f"I have no trade {number}. Practice included, I have opened {opened}.", "", [TRADES]
    )


def _prefixed(lead: str, reply: Reply) -> Reply:
    return replace(reply, text=told(lead, reply.text))


def hindsight(context: AnswerContext) -> Reply:
    after, number = context.after, context.number_of("trade")
    if context.question.has("ranges?|pool"):
        return replace(reply := venues.ranges(context), text=reply.is_good or reply.text)
    names_a_trade = context.question.has("trade|sell\\w*|sold|buy\\w*|bought|held")
    if not (number or names_a_trade) and after and "is_good" in after.follow_ups:
        return Reply(after.follow_ups["is_good"], after.reasons, after.sources)
    closed = closed_trades(context.golem, None)
    found = (
        context.one(Trade, number)
        or context.at_place(closed)
        or context.latest(Trade, shadow=False)
    )
    if not found:
        if context.vitals.portfolio.held:
            return replace(held := holding(context), text=held.is_good or held.text)
        if context.ranges:
            return replace(pooled := venues.ranges(context), text=pooled.is_good or pooled.text)
        return Reply("I have made no trade with money yet, so I have none to regret.", "", [TRADES])
    account = account_of(context, found, "trade")
    lesson = "One trade proves little, so I judge the rule by its whole record."
    again = context.question.has("learn\\w*|again|differently")
    cause = how_sold(context, found) if context.question.has("why|wrong") else None
    return replace(account, text=told(cause, judged(context, found), lesson if again else None))


def tally(context: AnswerContext) -> Reply:
    span, vitals = context.span, context.vitals
    closed = closed_trades(context.golem, span)
    lead = f"{span.name} I closed" if span else "I have closed"
    wins = sum((each.pnl or 0) > 0 for each in closed)
    total = f"Together they {made(sum(each.pnl or 0 for each in closed))}."
    practice = len(closed_trades(context.golem, span, shadow=True))
    text = told(
        f"{lead} {words.count(len(closed), 'trade')} with money: {wins} won and"
        f" {len(closed) - wins} lost. {total}"
        if closed[1:]
        else f"{lead} one trade with money, which {made(closed[0].pnl or 0)}."
        if closed
        else f"{lead} no trade with money.",
        "One is open now." if vitals.position and not (span and span.end < vitals.at) else None,
        f"There were {practice} in practice." if practice > 1 and not closed else None,
        other_dealings(context, span),
    )
    return Reply(
        text,
        RULES_EARN_MONEY if closed else idle(context).text,
        [*(source(each.id) for each in closed[:1]), TRADES],
        things=(Thing("trade", closed[0].id if len(closed) == 1 else None),),
        how_much=total if closed else None,
        is_good=f"It is too few to judge me by. {total}" if 0 < len(closed) < 30 else None,
    )


def shadow(context: AnswerContext) -> Reply:
    vitals, span = context.vitals, context.span
    pause = context.paused_at
    if pause and not span:
        span = Span(pause, vitals.at, "Since you paused me")
    elif context.question.has("paus\\w*") and not (vitals.paused or span):
        return Reply("I am not paused, so I am missing nothing.", context.status.why)
    closed = closed_trades(context.golem, span, shadow=True)
    lead = (
        f"{span.name if span else 'In all'} I"
        f" {'' if span and span.end < vitals.at else 'have '}closed"
        f" {words.count(len(closed), 'practice trade')}"
    )
    result = sum(each.pnl or 0 for each in closed)
    text = f"{lead}, which {made(result)} on paper." if closed else f"{lead}."
    verdict = "Practice moves no money, and counts rules that would have been given none."
    if pause and span and span.start >= pause:
        verdict = _missed(context, [each for each in closed if each.at >= pause])
        text = told(text, verdict)
    return Reply(
        text,
        "I follow every signal in practice, with its costs counted.",
        [TRADES],
        how_much=text,
        is_good=verdict,
        span=span,
    )


def _missed(context: AnswerContext, practice: list[Trade]) -> str:
    """A rule that gets no money would have stayed in practice, paused or not."""
    funded = {line.heuristic_id for line in context.vitals.playbook if line.rank != "shadow"}
    results = [each.pnl or 0 for each in practice if each.heuristic_id in funded]
    return told(
        f"Only rules that get money count as missed: {words.count(len(results), 'such trade')}"
        f" began in the pause, and {made(sum(results))} on paper."
        if results
        else "None began in the pause under a rule that now gets money, so none counts as missed."
        if practice
        else None,
        "I cannot say what new loans or ranges would have made.",
    )


def position(context: AnswerContext) -> Reply:
    vitals = context.vitals
    held = vitals.position
    if held is None and vitals.portfolio.held and context.at_risk:
        return holding(context)
    if held is None and vitals.portfolio.open_range:
        return _prefixed("I hold no ETH outright.", venues.ranges(context))
    if held is None:
        text = (
            f"I hold no ETH just now. I am worth {words.dollars(vitals.nav)}:"
            f" {venues.allocation(context)}."
        )
        return Reply(text, idle(context).text, [VAULT])
    account = _numbered(context, held.trade_id, "purchase")
    text = told(
        eth_held(context),
        f"{'The trade was' if vitals.portfolio.held else 'It is a trade,'} bought at"
        f" {words.price(held.entry_price)}. ETH is at {words.price(vitals.price)}, so the trade has"
        f" {made(held.value - held.stake)}.",
        f"In all I have {venues.allocation(context)}.",
    )
    return replace(account, text=text, reasons=account.text)
