"""Answers on what it bought and sold, why, and whether it should have."""

from dataclasses import replace

from apps.golems.mind import SIGNALS
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.portfolio import Choice
from apps.golems.mind.protocol.records import Entry, Trade
from apps.golems.mind.protocol.terms import DOLLAR
from apps.voice.reasoner import venues
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    PLAYBOOK,
    TRADES,
    VAULT,
    AnswerContext,
    Reply,
    Source,
    cited,
    made,
    told,
)
from apps.voice.reasoner.periods import closed_trades
from apps.voice.understanding.times import Span

_UNTIMED = {
    "lender": "I lend all the cash that I can spare.",
    "holder": "I hold ETH, and less of it when I expect wide swings.",
    "liquidity": "I set ranges in the pool, and earn its fees.",
}
_SEVERAL = "trades|history|list"
_RULES_EARN_MONEY = (
    "A rule must do well in practice before it gets money, and every swap pays fees."
)
_HOLDING_ON = (
    "The ETH that I hold has no stop or target. I trim it when I expect wide swings, and add to it"
    " when I expect calm."
)


def source(trade_id: int) -> Source:
    return Source(f"Trade {trade_id}", "trade", trade_id)


def method(context: AnswerContext) -> str:
    name = context.vitals.strategy
    return _UNTIMED.get(name) or next(
        f"I buy when {plan.trigger}." for signal, plan in SIGNALS.items() if signal == name
    )


def sale(context: AnswerContext) -> Reply:
    if number := context.number_of("trade"):
        return _numbered(context, number, "sale")
    if found := context.at_place(closed_trades(context.golem, None)):
        return _account_of(context, found, "sale")
    if context.place:
        return NOTHING_MORE
    if context.vitals.portfolio.ether:
        return _prefixed("I have closed no trade.", position(context))
    return _prefixed(
        "I have never sold on a signal, for I have never bought on one.", idle(context)
    )


def purchase(context: AnswerContext) -> Reply:
    prices = [float(each.value) for each in context.question.figures()][:1]
    for each in context.newest(Trade, shadow=False) if prices else ():
        if abs(each.entry_price - prices[0]) <= 1:
            return _account_of(context, each, "purchase")
    if number := context.number_of("trade"):
        return _numbered(context, number, "purchase")
    if context.vitals.portfolio.held >= DOLLAR and not (context.vitals.position or context.place):
        holding = _holding(context)
        return replace(holding, text=told(holding.reasons, holding.when, holding.text))
    found = context.latest(Trade, shadow=False)
    if found or context.place:
        return _account_of(context, found, "purchase")
    return _prefixed("I have bought nothing on a signal yet.", idle(context))


def trade(context: AnswerContext) -> Reply:
    question = context.question
    staked = context.newest(Trade, shadow=False)
    if question.has("first") and staked and not context.place:
        return _account_of(context, staked[-1], "trade")
    if question.has(
        "losing|loss|winning|win|closed|finished|yesterday|night|overnight"
    ) and not question.has("^(?:was|did)"):
        return _last_closed(context)
    if number := context.number_of("trade"):
        return _numbered(context, number, "trade")
    if not staked:
        return purchase(context)
    if question.has(_SEVERAL) and not context.place and len(staked) > 1:
        results = [
            f"trade {each.id} {'is still open' if each.pnl is None else made(each.pnl)}"
            for each in staked[:3]
        ]
        text = f"Of my latest, {words.listed(results)}."
        return replace(_account_of(context, staked[0], "trade"), text=text)
    return _account_of(context, context.at_place(staked), "trade")


def _span_asked(context: AnswerContext) -> Span | None:
    """Here "more" means the next trade of the same span, and not an earlier span."""
    return replace(context, question=replace(context.question, place=0)).span


def _last_closed(context: AnswerContext) -> Reply:
    sign = context.question.has("winning|win") - context.question.has("losing|loss")
    closed = closed_trades(context.golem, _span_asked(context))
    if found := context.at_place([each for each in closed if (each.pnl or 0) * sign >= 0]):
        return _account_of(context, found, "trade")
    return Reply("I have closed no such trade.", tally(context).text, [TRADES])


def best_trade(context: AnswerContext) -> Reply:
    return _ranked(context, "best")


def worst_trade(context: AnswerContext) -> Reply:
    return _ranked(context, "worst")


def _ranked(context: AnswerContext, rank: str) -> Reply:
    span = _span_asked(context)
    if not (closed := closed_trades(context.golem, span)):
        when = f"{span.name} I closed no trade" if span else "I have closed no trade yet"
        fall = (
            "My deepest fall in worth from a peak was"
            f" {words.percent(context.vitals.max_drawdown)}."
        )
        text = told(
            f"{when}, so there is no {rank}.",
            fall if rank == "worst" and context.vitals.max_drawdown else None,
        )
        return Reply(text, idle(context).text, [TRADES])
    closed.sort(key=lambda each: each.pnl or 0, reverse=rank == "best")
    if not (found := context.at_place(closed)):
        return NOTHING_MORE
    lead = "Next comes" if context.place else f"My {rank} was"
    account = _account_of(context, found, "trade")
    if context.question.has("best ~worst|worst ~best") and not context.place:
        worst, best = (choose(closed, key=lambda each: each.pnl or 0) for choose in (min, max))
        text = (
            f"My best was trade {best.id}, which {made(best.pnl or 0)}. My worst was trade"
            f" {worst.id}, which {made(worst.pnl or 0)}."
        )
        return replace(_account_of(context, worst, "trade"), text=text)
    text = f"{lead} trade {found.id}, which {made(found.pnl or 0)}. {_bought(context, found)}"
    return replace(account, text=told(text, _sold(context, found)))


def _numbered(context: AnswerContext, number: int, side: str) -> Reply:
    if found := context.one(Trade, number):
        return _account_of(context, found, side)
    opened = words.count(context.state.count("trade"), "trade")
    return Reply(
        f"I have no trade {number}. Practice included, I have opened {opened}.", "", [TRADES]
    )


def _prefixed(lead: str, reply: Reply) -> Reply:
    return replace(reply, text=told(lead, reply.text))


def _bought(context: AnswerContext, trade: Trade) -> str:
    return (
        f"I bought {words.dollars(trade.stake)} of ETH at {words.price(trade.entry_price)},"
        f" {context.ago(trade.at)}, because {trade.reason}."
    )


def _sold(context: AnswerContext, trade: Trade) -> str:
    if not (trade.closed_at and trade.exit_price):
        return f"I have not sold it, and ETH is at {words.price(context.vitals.price)}."
    return (
        f"I sold at {words.price(trade.exit_price)}, {context.ago(trade.closed_at)}, because"
        f" {trade.exit_reason}."
    )


def _standing(context: AnswerContext, trade: Trade) -> int:
    """What it made, or stands to make at this price."""
    return worth(trade.wei, context.vitals.price) - trade.stake if trade.pnl is None else trade.pnl


def _account_of(context: AnswerContext, trade: Trade | None, side: str) -> Reply:
    rule = context.one(Entry, trade.heuristic_id) if trade else None
    if not (trade and rule):
        return NOTHING_MORE
    bought, sold, gain = _bought(context, trade), _sold(context, trade), _standing(context, trade)
    result = f"It {made(gain)} after costs." if trade.closed_at else f"So far it has {made(gain)}."
    parts = {
        "sale": (sold, result),
        "purchase": (bought, f"That was my rule “{rule.title}”.", result),
        "trade": (f"That is trade {trade.id}.", bought, sold, result),
    }[side]
    practice = "That one was only practice, so no money moved." if trade.shadow else None
    parent, warning = context.one(Entry, rule.parent_id), context.one(Entry, trade.warned_by)
    target = f" and a target at {words.price(trade.target_price)}" if trade.target_price else ""
    reasons = told(
        f"I was following my rule “{rule.title}”.",
        rule.text,
        f"When I bought I fixed a stop at {words.price(trade.stop_price)}{target}, by how hard I"
        " expected ETH to swing.",
        f"I drew the rule from “{parent.title}”." if parent else None,
        f"“{warning.title}” held me back." if warning else None,
    )
    ended = trade.closed_at or context.vitals.at
    return Reply(
        told(practice, *parts),
        reasons,
        [source(trade.id), *cited([rule, parent, warning])],
        when=context.dated(trade.closed_at if side == "sale" and trade.closed_at else trade.at),
        how_long=f"I held it for {words.span(ended - trade.at)}."
        if trade.closed_at
        else told(f"I have held it for {words.span(ended - trade.at)}.", exit_plan(context).text),
        how_much=told(
            result,
            f"I paid {words.dollars(trade.stake)}, at {words.price(trade.entry_price)}, so that"
            f" is {words.signed(gain / trade.stake)}.",
        ),
        is_good=_judged(context, trade),
        began=trade.closed_at if side == "sale" else trade.at,
        simpler=f"I bought some ETH, hoping that it would rise. {result}",
    )


def _judged(context: AnswerContext, trade: Trade) -> str:
    price, gain = context.vitals.price, _standing(context, trade)
    if not trade.exit_price:
        return (
            f"It is too soon to say. I bought at {words.price(trade.entry_price)} and ETH is at"
            f" {words.price(price)}, so the trade has {made(gain)} so far."
        )
    missed = worth(trade.wei, price) - worth(trade.wei, trade.exit_price)
    buying = (
        f"Buying was {'right' if gain > 0 else 'a mistake'}, in hindsight: the trade {made(gain)}."
    )
    selling = (
        f"Selling was {'early' if missed > 0 else 'right'}: I got {words.price(trade.exit_price)}"
        f" and ETH is at {words.price(price)}, so holding on would have left me"
        f" {words.dollars(missed)} {'better' if missed > 0 else 'worse'} off."
    )
    about_selling = context.question.has("sell\\w*|sold|held|hold|kept|stayed|out|early|waited")
    if about_selling or (context.after and context.after.topic == "sale"):
        return told(selling, f"The trade itself {made(gain)}.")
    return told(buying, selling)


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
            return replace(held := _holding(context), text=held.is_good or held.text)
        return Reply("I have made no trade with money yet, so I have none to regret.", "", [TRADES])
    account = _account_of(context, found, "trade")
    lesson = "One trade proves little, so I judge the rule by its whole record."
    again = context.question.has("learn\\w*|again|differently")
    cause = _sold(context, found) if context.question.has("why|wrong") else None
    return replace(account, text=told(cause, _judged(context, found), lesson if again else None))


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
        if closed
        else f"{lead} no trade with money.",
        "One is open now." if vitals.position else None,
        f"There were {practice} in practice." if practice > 1 and not closed else None,
    )
    return Reply(
        text,
        _RULES_EARN_MONEY if closed else idle(context).text,
        [*(source(each.id) for each in closed[:1]), TRADES],
        how_much=total if closed else None,
        is_good=f"It is too few to judge me by. {total}" if 0 < len(closed) < 30 else None,
    )


def shadow(context: AnswerContext) -> Reply:
    vitals, span = context.vitals, context.span
    pause = context.paused_at
    if pause and not span:
        span = Span(pause, vitals.at, "Since you paused me")
    elif context.question.has("paus\\w*") and not vitals.paused:
        return Reply("I am not paused, so I am missing nothing.", context.status.why)
    closed = closed_trades(context.golem, span, shadow=True)
    lead = (
        f"{span.name if span else 'In all'} I have closed"
        f" {words.count(len(closed), 'practice trade')}"
    )
    result = sum(each.pnl or 0 for each in closed)
    text = f"{lead}, which would have {made(result)}." if closed else f"{lead}."
    if pause:
        text = told(
            "The pause has cost nothing." if result <= 0 else "It may have cost a little.", text
        )
    verdict = "So staying out was no loss." if result <= 0 else "So there was a little to be had."
    return Reply(
        text,
        "I follow every signal in practice, with its costs counted.",
        [TRADES],
        how_much=text,
        is_good=verdict,
    )


def position(context: AnswerContext) -> Reply:
    vitals = context.vitals
    held = vitals.position
    if held is None and vitals.portfolio.held and context.at_risk:
        return _holding(context)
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
        f"I hold {words.dollars(held.value)} of ETH in a trade, bought at"
        f" {words.price(held.entry_price)}. ETH is at {words.price(vitals.price)}, so it has"
        f" {made(held.value - held.stake)}.",
        f"In all I have {venues.allocation(context)}.",
    )
    return replace(account, text=text, reasons=account.text)


def _holding(context: AnswerContext) -> Reply:
    """ETH that it keeps at steady risk, outside any trade."""
    vitals = context.vitals
    portfolio = vitals.portfolio
    last = next(iter(context.newest(Choice, 1, act="rebalance")), None)
    gain = portfolio.sources.eth_move + portfolio.sources.skill
    why = method(context) if vitals.strategy == "holder" else "I am trying whether holding it pays."
    size = (
        f"I hold {portfolio.held / DOLLAR / vitals.price:.4f} ETH, worth"
        f" {words.dollars(portfolio.held)}, which is"
        f" {words.percent(portfolio.held / vitals.nav)} of my worth."
    )
    result = f"Over my life, ETH's moves have {made(gain)} for me, before costs."
    return Reply(
        told(result, size)
        if context.question.has("up|down|doing|made|lost|profit|underwater|paid")
        else told(size, f"In all I have {venues.allocation(context)}."),
        told(why, f"My last choice was to {words.lower(last.text)}" if last else None),
        [VAULT],
        when=f"I last changed it {context.ago(last.at)}." if last else None,
        how_long=_HOLDING_ON,
        how_much=told(result, size),
        is_good=told("So far it has paid." if gain > 0 else "So far it has not paid.", result),
    )


def exit_plan(context: AnswerContext) -> Reply:
    vitals = context.vitals
    held, rule = vitals.position, context.state.desk.position
    if not (held and rule and rule.holding):
        if context.at_risk:
            pooled = vitals.portfolio.open_range
            text = told(
                _HOLDING_ON if vitals.portfolio.held else None,
                venues.range_exit(pooled) if pooled else None,
            )
            if context.question.has("paus\\w*"):
                text = told("A pause only stops me buying, and sells nothing.", text)
            return Reply(text or _HOLDING_ON, method(context), [VAULT])
        return Reply("I hold no ETH, so I have nothing to sell and no stop.", idle(context).text)
    target = (
        f"at my target of {words.price(held.target_price)}"
        if held.target_price
        else "when the rule says"
    )
    risk = f"At the stop I would have {made(worth(held.wei, held.stop_price) - held.stake)}."
    hope = (
        f"At my target I would have {made(worth(held.wei, held.target_price) - held.stake)}."
        if held.target_price
        else None
    )
    left = words.span(rule.holding.until - context.state.age)
    return Reply(
        told(
            risk if context.question.has("lose|loss|worst|stops out|stopped") else None,
            hope if context.question.has("best") else None,
            f"I will sell {target}, at my stop of {words.price(held.stop_price)}, or in {left},"
            " whichever comes first.",
            f"ETH is at {words.price(vitals.price)}.",
        ),
        "I fixed those when I bought, by how hard I expected ETH to swing, so no mood can"
        " move them.",
        [source(held.trade_id)],
        when=f"In {left} at the latest.",
        how_long=f"For {left} more, at most.",
        how_much=risk,
        is_good=f"It keeps the loss small. {risk}",
    )


def idle(context: AnswerContext) -> Reply:
    """Whatever would stop a buy now."""
    state, vitals, status = context.state, context.vitals, context.status
    cage = state.cage.objection_to_buying(0, state.at_risk, state.nav, state.age)
    waiting = "I cannot say when I will act: that is up to the market."
    if context.paused_at:
        waiting = f"You paused me {context.ago(context.paused_at)}, and it lasts until you say."
    wary = any(each.habit == "timing" and each.appetite < 0.5 for each in vitals.portfolio.habits)
    if context.will_be_paused:
        text = "You paused me, so I buy nothing until you say. Shall I resume?"
    elif vitals.paused:
        text = told("From my next heartbeat I may buy again, once a rule fires.", method(context))
    elif status.activity == "in_trade":
        text = told("I am in a trade already, and I hold one at a time.", status.doing)
    elif vitals.strategy in _UNTIMED and status.activity not in ("dying", "too_weak", "halted"):
        text = told(
            f"My strategy is {vitals.strategy}, which waits for no signal to buy.",
            method(context),
            status.money,
        )
    elif status.activity in ("in_range", "holding"):
        text = told("No signal of mine has fired.", method(context), status.money)
    elif status.activity == "practising":
        tries = words.count(state.config.strategy.shadow_trades, "practice trade")
        text = told(
            f"I must finish {tries} before I stake money, and each waits for a signal.",
            method(context),
        )
    elif status.activity == "waiting" and cage:
        text = f"My safety limits say no: {cage}."
    else:
        text = told(
            status.doing,
            status.why,
            "Timed trades have not repaid their cost, so I take few signals."
            if wary and status.activity == "waiting"
            else None,
        )
    return Reply(
        text,
        _RULES_EARN_MONEY,
        [PLAYBOOK],
        "/resume" if context.will_be_paused else "",
        when=waiting,
        how_long=waiting,
        began=context.paused_at,
        subject="pausing" * vitals.paused,
        is_good="Waiting costs me only rent, and guessing would cost more.",
    )
