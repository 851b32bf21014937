"""Its trades and its ranges, one by one."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.records import Entry, Trade
from apps.voice.reasoner import intentions, trade_accounts, trade_figures, venue_figures, venues
from apps.voice.reasoner.answer_context import VAULT, AnswerContext, Thing, made, told
from apps.voice.reasoner.holdings import other_dealings
from apps.voice.reasoner.periods import closed_trades
from apps.voice.reasoner.things.shelf import Card, Facts, Member, Shelf
from apps.voice.understanding import times

_MOST_LISTED = 8


def _trades(context: AnswerContext) -> list[Member]:
    return [
        Member(each.id, each.at, each.closed_at, each.pnl, each.stake)
        for each in context.newest(Trade, shadow=False)
    ]


def _trade(context: AnswerContext, number: int) -> Card | None:
    trade = context.one(Trade, number)
    rule = context.one(Entry, trade.heuristic_id) if trade else None
    if not (trade and rule):
        return None
    account = trade_accounts.account_of(context, trade, "trade")
    gain, ended = trade_accounts.standing(context, trade), trade.closed_at or context.vitals.at
    bought, sold = (
        trade_accounts.how_bought(context, trade),
        trade_accounts.how_sold(context, trade),
    )
    result = (
        f"{'It' if trade.closed_at else 'So far it has'} {made(gain)}, which is"
        f" {words.signed(gain / trade.stake)} of the {words.dollars(trade.stake)} that I put in."
    )
    target = f", and my target {words.price(trade.target_price)}" if trade.target_price else ""
    origin = f"It came from my rule “{rule.title}”."
    facts = {
        "summary": account.text.replace(f"That is trade {trade.id}. ", ""),
        "why": account.reasons,
        "began": f"I bought {words.lower(context.dated(trade.at))}",
        "ended": f"I sold {words.lower(context.dated(ended))}" if trade.closed_at else sold,
        "length": account.how_long,
        "why_began": told(bought, origin),
        "why_ended": told(sold, result),
        "result": result,
        "worth": result,
        "size": f"I put in {words.dollars(trade.stake)}, at {words.price(trade.entry_price)}.",
        "entry": told(
            f"I paid {words.dollars(trade.stake)}, at {words.price(trade.entry_price)}.", sold
        ),
        "exit": told(sold, f"I had bought at {words.price(trade.entry_price)}."),
        "fees": f"It paid {words.dollars(trade.fees + trade.slippage + trade.gas)} in fees,"
        f" slippage and gas, which its result includes. {result}",
        "levels": f"My stop was {words.price(trade.stop_price)}{target}. {sold}",
        "judge": account.is_good,
        "liking": account.is_good,
        "feel": account.is_good,
        "hold_on": trade_accounts.had_it_held(context, trade) or sold,
        "still": told("It is closed." if trade.closed_at else "It is still open.", sold),
        "origin": told(origin, rule.text),
        "lesson": told(
            f"One trade proves little, so it only adds to the record of its rule, “{rule.title}”.",
            account.is_good,
        ),
        "plan": told("It is closed.", sold),
        "risk": told("It is closed, so nothing is at risk.", result),
    }
    if not (trade.closed_at or trade.shadow):
        plan = intentions.exit_plan(context)
        facts |= {
            "levels": trade_figures.distances(context),
            "size": told(facts["size"], trade_figures.size(context)),
            "odds": trade_figures.odds(context),
            "plan": plan.text,
            "risk": trade_figures.risk_and_reward(context) or told(plan.how_much, plan.text),
        }
    return Card(
        f"That is {'practice ' * trade.shadow}trade {trade.id}, of"
        f" {times.moment(trade.at, 'l j F')}.",
        facts,
        account.sources,
        times.between(trade.at, ended),
        gain,
        (Thing("rule", rule.id),),
        is_open=not trade.closed_at,
    )


def _pointed_at(context: AnswerContext) -> tuple[int, ...]:
    """The trades that "them" stands for, if the last answer was a list."""
    after = context.after
    return after.listed if after and context.question.has("them|those|these|they") else ()


def _closed(context: AnswerContext) -> list[Trade]:
    closed, meant = closed_trades(context.golem, context.span), _pointed_at(context)
    return [each for each in closed if each.id in meant] if meant else closed


def listed_trades(context: AnswerContext) -> tuple[int, ...]:
    """Those that the facet "list" names."""
    return tuple(each.id for each in _closed(context)[:_MOST_LISTED])


def _all_trades(context: AnswerContext) -> Facts:
    span, closed = context.span, _closed(context)
    lead = f"{span.name} I closed" if span else "I have closed"
    if listed := _pointed_at(context):
        lead = "Of those, I have closed"
    wins = sum((each.pnl or 0) > 0 for each in closed)
    count = f"{lead} {words.count(len(closed), 'trade')}"
    rest = None if listed else other_dealings(context, span)
    if not closed:
        return dict.fromkeys(("count", "total", "wins", "list"), told(f"{count} with money.", rest))
    total = f"Together they {made(sum(each.pnl or 0 for each in closed))}."
    split = f"{wins or 'none'} won and {len(closed) - wins or 'none'} lost"
    each = [f"trade {each.id} {made(each.pnl or 0)}" for each in closed[:_MOST_LISTED]]
    won = [str(each.id) for each in closed if (each.pnl or 0) > 0]
    named = f"Trade{'s' * (wins > 1)} {words.listed(won)} won." * (wins <= _MOST_LISTED)
    paid = sum(each.fees + each.slippage + each.gas for each in closed)
    return {
        "count": told(
            f"{count}: {split}.", "One is open now." if context.vitals.position else None, rest
        ),
        "total": told(f"{count}. {total}", rest),
        "wins": told(f"{count}: {split}. {total}", named if wins else None),
        "why": intentions.RULES_EARN_MONEY,
        "list": f"{count}. From the latest back, {words.listed(each)}.",
        "fees": f"{count}, which paid {words.dollars(paid)} in fees, slippage and gas. With that"
        f" counted, {words.lower(total)}",
    }


def _ranges(context: AnswerContext) -> list[Member]:
    return [
        Member(each.id, each.at, each.closed_at, each.against_holding, each.stake)
        for each in context.ranges
    ]


def _range(context: AnswerContext, number: int) -> Card | None:
    if not (found := next((each for each in context.ranges if each.id == number), None)):
        return None
    ended, lead = found.closed_at or context.vitals.at, venues.range_story(context, found)
    bounds = f"from {words.price(found.lower)} to {words.price(found.upper)}"
    result, pooled = venues.range_result(found), context.vitals.portfolio.in_ranges
    costs = (
        f"Its impermanent loss is {words.dollars(found.divergence)}, and its swaps and gas cost"
        f" {words.dollars(found.costs)}."
    )
    why = told(
        "A range earns the pool's fees while ETH stays inside it.",
        venues.grounds(context, act="open_range", range_id=found.id),
    )
    verdict = told(f"It has {'paid' if found.against_holding > 0 else 'not paid'}.", result)
    plan = lead if found.closed_at else venues.range_exit(found)
    facts = {
        "summary": told(lead, result),
        "why": told(lead, costs) if found.closed_at else why,
        "began": f"I opened it {words.lower(context.dated(found.at))}",
        "ended": f"I closed it {words.lower(context.dated(ended))}" if found.closed_at else plan,
        "length": f"It {'was' if found.closed_at else 'has been'} open for"
        f" {words.span(ended - found.at)}.",
        "why_began": why,
        "origin": why,
        "why_ended": told(lead, costs) if found.closed_at else told("It is still open.", plan),
        "result": told(result, costs),
        "fees": told(result, costs),
        "size": told(
            f"I put {words.dollars(found.stake)} into it.",
            None
            if found.closed_at
            else f"It is worth {words.dollars(pooled)} now, which is {context.share(pooled)}.",
        ),
        "worth": lead if found.closed_at else f"It is worth {words.dollars(pooled)} now. {result}",
        "entry": f"I opened it with ETH at {words.price(found.entry_price)}, to run {bounds}.",
        "exit": f"I closed it with ETH at {words.price(found.exit_price)}."
        if found.exit_price
        else plan,
        "levels": told(
            f"It ran {bounds}." if found.closed_at else venue_figures.bounds(context) or lead,
            f"Its top is {words.percent(found.upper / found.lower - 1)} above its bottom.",
        ),
        "plan": plan,
        "odds": None if found.closed_at else venues.odds_of_leaving(context, found),
        "risk": None if found.closed_at else _at_the_bottom(context, found),
        "judge": verdict,
        "liking": verdict,
        "still": told("It is closed." if found.closed_at else "It is still open.", lead),
    }
    heading = f"That is the range that I opened on {times.moment(found.at, 'l j F')}."
    return Card(heading, facts, [VAULT], times.between(found.at, ended))


def _at_the_bottom(context: AnswerContext, held: Range) -> str:
    purse, price = context.state.purse, context.vitals.price
    change = purse.nav(min(held.lower, price)) - purse.nav(price)
    return (
        f"If ETH fell to the bottom of it, {words.price(held.lower)}, I would lose"
        f" {words.dollars(change)} on all that I hold now. {venues.range_exit(held)}"
    )


def _all_ranges(context: AnswerContext) -> Facts:
    staked = context.ranges
    total = venue_figures.fees_against_loss(context) if staked else None
    each = [
        f"{words.price(each.lower)} to {words.price(each.upper)}, opened {context.ago(each.at)}"
        for each in staked[:_MOST_LISTED]
    ]
    wins = sum(each.against_holding > 0 for each in staked)
    return {
        "count": venue_figures.count(context),
        "total": total,
        "fees": total,
        "wins": f"Of {words.count(len(staked), 'range')}, {wins or 'none'} beat holding the coins.",
        "list": f"From the latest back: {'; '.join(each)}." if each else None,
    }


TRADES = Shelf("trade", "trade", _trades, _trade, _all_trades)
RANGES = Shelf("range", "ranges", _ranges, _range, _all_ranges)
