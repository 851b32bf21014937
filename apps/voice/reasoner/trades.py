"""Answers on what it bought and sold, and why."""

from apps.golems.mind import SIGNALS, STRATEGIES
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.legacy import TradeMemory
from apps.golems.mind.protocol.records import Entry, Trade
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    AnswerContext,
    Reply,
    Source,
    cited,
    told,
)
from apps.voice.reasoner.venues import PLAYBOOK, allocation, grounds
from apps.voice.reasoner.worries import VAULT
from apps.voice.understanding.topics import OWNERS_RULE

TRADES = Source("Trades", "trades")
_IN_SHADOW_FIRST = "A rule is tried in shadow first."


def sale(context: AnswerContext) -> Reply:
    if number := context.number_of("trade"):
        return _numbered(context, number)
    # An upper bound, because on SQLite an open trade's JSON null is greater than any number.
    found = context.latest(Trade, shadow=False, closed_at__gt=0, closed_at__lte=context.vitals.at)
    if found or context.place:
        return _account_of(context, found)
    if context.vitals.position:
        held = position(context)
        return Reply(told("I have closed no trade.", held.text), held.reasons, held.sources)
    return _untraded(context, "I have never sold on a signal, for I have never bought on one.")


def purchase(context: AnswerContext) -> Reply:
    if number := context.number_of("trade"):
        return _numbered(context, number, from_the_buy=True)
    found = context.latest(Trade, shadow=False)
    if found or context.place:
        return _account_of(context, found, from_the_buy=True)
    return _untraded(context, "I have bought nothing on a signal yet.")


def best_trade(context: AnswerContext) -> Reply:
    return _marked(context, context.state.desk.best, "best")


def worst_trade(context: AnswerContext) -> Reply:
    return _marked(context, context.state.desk.worst, "worst")


def _marked(context: AnswerContext, mark: TradeMemory | None, rank: str) -> Reply:
    if mark is None:
        return _untraded(context, "I have closed no trade yet.")
    account = _account_of(context, context.one(Trade, mark.trade_id), from_the_buy=True)
    lead = f"My {rank} was trade {mark.trade_id}."
    return Reply(told(lead, account.text), account.reasons, account.sources)


def _numbered(context: AnswerContext, number: int, *, from_the_buy: bool = False) -> Reply:
    if found := context.one(Trade, number):
        return _account_of(context, found, from_the_buy=from_the_buy)
    made = words.count(context.state.count("trade"), "trade")
    return Reply(f"I have no trade {number}. Shadows included, I have opened {made}.", "", [TRADES])


def _untraded(context: AnswerContext, lead: str) -> Reply:
    waiting = idle(context)
    return Reply(told(lead, waiting.text), waiting.reasons, waiting.sources, waiting.offer)


def _account_of(
    context: AnswerContext, trade: Trade | None, *, from_the_buy: bool = False
) -> Reply:
    rule = context.one(Entry, trade.heuristic_id) if trade else None
    if not (trade and rule):
        return NOTHING_MORE
    bought = (
        f"I bought {words.dollars(trade.stake)} of ETH at {words.price(trade.entry_price)},"
        f" {context.ago(trade.at)}, following “{rule.title}”: {trade.reason}."
    )
    shadow = "That was a shadow trade, so no money moved." if trade.shadow else None
    parts: tuple[str | None, ...]
    if trade.closed_at and trade.exit_price and trade.pnl is not None:
        sold = (
            f"I sold at {words.price(trade.exit_price)}, {context.ago(trade.closed_at)}, because"
            f" {trade.exit_reason}. It {words.made(trade.pnl)} after costs."
        )
        paid = f"I had paid {words.price(trade.entry_price)}, following “{rule.title}”."
        parts = (
            (bought, sold) if from_the_buy else (sold, paid, _hindsight(context, trade.exit_price))
        )
    else:
        parts = (bought, f"It is still open, and ETH is at {words.price(context.vitals.price)}.")
    parent, warning = context.one(Entry, rule.parent_id), context.one(Entry, trade.warned_by)
    target = f" and a target at {words.price(trade.target_price)}" if trade.target_price else ""
    reasons = told(
        f"The rule is this. {rule.text}",
        f"When I bought I fixed a stop at {words.price(trade.stop_price)}{target}, by how hard I"
        " expected ETH to swing.",
        grounds(context, trade_id=trade.id, act="pass" if trade.shadow else "buy"),
        f"I drew the rule from “{parent.title}”." if parent else None,
        f"“{warning.title}” held me back." if warning else None,
    )
    sources = [Source(f"Trade {trade.id}", "trade", trade.id), *cited([rule, parent, warning])]
    return Reply(told(shadow, *parts), reasons, sources)


def _hindsight(context: AnswerContext, sold_at: float) -> str | None:
    since = context.vitals.price / sold_at - 1
    if abs(since) < 0.003:
        return None
    verdict = "I was early" if since > 0 else "I stand by it"
    return f"ETH is {words.percent(since)} {'higher' if since > 0 else 'lower'} now, so {verdict}."


def position(context: AnswerContext) -> Reply:
    held, price = context.vitals.position, context.vitals.price
    if held is None:
        worth = f"I am worth {words.dollars(context.vitals.nav)}: {allocation(context)}."
        return _untraded(context, f"I am in no trade. {worth}")
    account = _numbered(context, held.trade_id, from_the_buy=True)
    target = f"at {words.price(held.target_price)}" if held.target_price else "as your rule says"
    text = (
        f"I hold {words.dollars(held.value)} of ETH, bought at {words.price(held.entry_price)} and"
        f" now {words.signed(price / held.entry_price - 1)}. I will sell {target}, at my stop of"
        f" {words.price(held.stop_price)}, or when its time is up."
    )
    if context.vitals.nav != context.vitals.balance + held.value:
        text += f" In all I have {allocation(context)}."
    return Reply(text, account.text, account.sources)


def idle(context: AnswerContext) -> Reply:
    """Whatever would stop a buy now, in the order that the mind tries them."""
    state, vitals = context.state, context.vitals
    proven = [rule for rule in state.desk.rules if rule.rank != "shadow"]
    cage = state.cage.objection_to_buying(0, state.at_risk, state.nav, state.age)
    shadows = words.count(vitals.counts.shadow_trades, "shadow trade")
    hindrances = (
        (vitals.paused, "You paused me, so I trade only in shadow."),
        (vitals.position, "I am in a trade already, and I hold one at a time."),
        (vitals.senescent, "I am senescent: too often wrong to stake anything."),
        (vitals.phase in ("declining", "terminal"), "I need every cent to live, so I buy nothing."),
        (vitals.dreaming, "I do not buy in my sleep."),
        (cage, f"The cage says no: {cage}."),
        (
            vitals.strategy not in SIGNALS and not proven,
            f"My strategy waits for no signal. It {words.lower(STRATEGIES[vitals.strategy])}",
        ),
        (not proven, f"No rule of mine has earned a stake yet. I have closed {shadows}."),
        (
            any(each.habit == "timing" and each.appetite < 0.5 for each in vitals.portfolio.habits),
            "Timed trades have not repaid their cost, so I follow most signals only in shadow.",
        ),
    )
    text = next(
        (words_for_it for holds, words_for_it in hindrances if holds),
        f"I am waiting for a signal. My strategy {words.lower(STRATEGIES[vitals.strategy])}",
    )
    reasons = (
        "A rule must do well in shadow before it gets money, and every swap pays fees. Waiting"
        " costs me less than guessing."
    )
    return Reply(text, reasons, [PLAYBOOK], "/resume" if vitals.paused else "")


def performance(context: AnswerContext) -> Reply:
    vitals = context.vitals
    counts = vitals.counts
    if not (counts.trades or vitals.pnl):
        return _untraded(context, "I have neither won nor lost a cent.")
    ahead = vitals.trading_return >= vitals.hold_return
    text = told(
        f"My money has {words.made(vitals.pnl)}, or {words.signed(vitals.trading_return)}.",
        f"I won {counts.wins or 'none'} of {words.count(counts.trades, 'closed trade')}."
        if counts.trades
        else None,
        f"Holding ETH would have returned {words.signed(vitals.hold_return)}, so I am"
        f" {'ahead of' if ahead else 'behind'} it. Rent has taken"
        f" {words.dollars(vitals.costs['rent'])} besides.",
    )
    sources = vitals.portfolio.sources
    parts = (
        ("lending", sources.interest),
        ("the pool's fees", sources.pool_fees),
        ("ETH's own move", sources.eth_move),
        ("my timing, luck and all,", sources.skill),
    )
    made = words.listed([f"{name} {words.made(amount)}" for name, amount in parts if amount])
    reasons = told(
        f"{words.capital(made)}." if made else None,
        f"Fees, slippage and gas have taken {words.dollars(sources.costs)}.",
        f"I call the direction right {words.percent(called)} of the time, and a coin manages half."
        if (called := vitals.category_accuracy.get("direction"))
        else None,
        f"My deepest fall from a peak was {words.percent(vitals.max_drawdown)}.",
    )
    return Reply(text, reasons, [VAULT, TRADES])


def _taught(context: AnswerContext) -> Reply:
    """Its owner's rules, and then its variations of them."""
    written = [line for line in context.vitals.playbook if line.opinion]
    line = context.at_place(sorted(written, key=lambda line: line.method != "taught"))
    if line is None:
        untaught = "You have taught me no rule. Write one and test it, and then teach it to me."
        return NOTHING_MORE if context.place else Reply(untaught, _IN_SHADOW_FIRST, [PLAYBOOK])
    text = told(
        f"“{line.title}” is {'my variation of a' if line.method == 'variation' else 'a'} rule that"
        " I was taught.",
        line.opinion,
        f"I {'try it only in shadow' if line.rank == 'shadow' else 'stake money on it'}.",
    )
    return Reply(text, _IN_SHADOW_FIRST, [Source(line.title, "entry", line.heuristic_id), PLAYBOOK])


def strategy(context: AnswerContext) -> Reply:
    if context.question.has(OWNERS_RULE):
        return _taught(context)
    state = context.state
    config = state.config.strategy
    rules = sorted(state.desk.rules, key=lambda rule: -rule.total_return)
    rule = context.at_place([rule for rule in rules if rule.wins + rule.losses])
    does = words.lower(STRATEGIES[config.name])
    given = f"I was made {config.risk}, and given {config.name}, which {does}"
    if rule is None:
        untried = told(given, "I have no results to judge it by yet.")
        return NOTHING_MORE if context.place else Reply(untried, _IN_SHADOW_FIRST, [PLAYBOOK])
    trades = rule.wins + rule.losses
    record = (
        f"“{rule.title}”, which won {rule.wins} of {trades} with shadows counted, and made"
        f" {words.signed(rule.total_return / trades)} a trade."
    )
    if rule.total_return <= 0:
        opinion = "In truth, none of my rules pays for its fees."
    elif rule.written:
        opinion = next(
            line.opinion for line in context.vitals.playbook if line.heuristic_id == rule.entry_id
        )
    elif rule.method == config.name:
        opinion = "So far I think you chose well."
    else:
        opinion = "So far it has done better than what I was given."
    text = (
        f"Next comes {record}"
        if context.place
        else told(given, f"Of my {words.count(len(rules), 'rule')}, the best is {record}", opinion)
    )
    ideas = {
        "intuition": f"It came from an insight of my own, about {cues.named(rule.cues)}",
        "taught": "It is a rule that you taught",
        "variation": "I dreamed it from a rule that you taught",
    } | {name: plan.idea for name, plan in SIGNALS.items()}
    idea = ideas[rule.method]
    return Reply(text, f"{idea}.", [Source(rule.title, "entry", rule.entry_id), PLAYBOOK])
