"""Answers on what it has, what it spends and what it has made."""

from dataclasses import replace

from apps.golems import luck, returns, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.events.conduct import Fed
from apps.golems.mind.protocol.money import RENT_PER_HOUR, TRADING_COSTS
from apps.golems.mind.protocol.records import Day, Hour, Trade
from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR
from apps.voice.reasoner.answer_context import (
    SETTINGS,
    TRADES,
    VAULT,
    AnswerContext,
    Reply,
    Source,
    made,
    told,
)
from apps.voice.reasoner.periods import Period, period_of, unborn
from apps.voice.reasoner.venues import allocation, ranges
from apps.voice.understanding import times

_COSTS = {
    "rent": "rent",
    "thinking": "think\\w*|thoughts?",
    "dreaming": "dream\\w*",
    "art": "art",
    "speech": "speech|talk\\w*|model",
}
_WHY_FEES = "Each swap pays the pool's fee, a little slippage and gas. Lending and ranges pay gas."
_LOSING = "losing|lost|lose|loss|losses|down|red|hole|bleeding"
_MAKING = "making|made|make|profit\\w*|up|green|black|ahead|earning|earned|growing|winning|turned"


def worth(context: AnswerContext) -> Reply:
    vitals, span = context.vitals, context.span
    text = f"I am worth {words.dollars(vitals.nav)}: {allocation(context)}."
    if context.question.has("cash") and vitals.balance != vitals.nav:
        text = (
            f"I have {words.dollars(vitals.balance)} in cash, of {words.dollars(vitals.nav)} in"
            " all."
        )
    if span and span.end < vitals.at:
        if not (then := period_of(context.golem, span)):
            return unborn(context.golem)
        text = told(f"On {times.moment(then.end)} I was worth {words.dollars(then.worth)}.", text)
    elif span and (since := period_of(context.golem, span)):
        text = told(f"{since.name} I {made(since.net)}, after all costs.", text)
    elif context.question.has("least|lowest|poorest"):
        (worths,) = stored_records.columns(context.golem.pk, Hour, "nav")
        text = told(f"At my poorest I was worth {words.dollars(min(*worths, vitals.nav))}.", text)
    elif context.question.has("most|peak|highest"):
        (worths,) = stored_records.columns(context.golem.pk, Hour, "nav")
        text = told(f"At my richest I was worth {words.dollars(max(*worths, vitals.nav))}.", text)
    given = _given(context)
    lasts = f"At the rate I spend, my money lasts {words.span(vitals.money_seconds)}."
    return Reply(
        text,
        f"You have given me {words.dollars(given)}, of which {words.dollars(vitals.reserve)} is"
        f" set aside for my death. {_result(_life(context))}",
        [VAULT],
        how_long=lasts,
        is_good=told(
            f"It is {'more' if vitals.nav > given else 'less'} than the {words.dollars(given)}"
            " that you put in.",
            lasts,
        ),
        simpler=f"If I sold everything now, I would have about {words.dollars(vitals.nav)}.",
    )


def _life(context: AnswerContext) -> Period:
    life = period_of(context.golem, None)
    assert life
    return life


def _given(context: AnswerContext) -> int:
    return -context.vitals.accounts.get("owner", 0)


def funding(context: AnswerContext) -> Reply:
    vitals, meal = context.vitals, context.last_event(Fed)
    fed = _given(context) - vitals.funding
    start = f"You started me with {words.dollars(vitals.funding)}"
    last = meal and f"I was last fed {context.ago(meal[0])}, with {words.dollars(meal[1].amount)}."
    text = told(
        context.status.unread,
        f"{start}, and have fed me {words.dollars(fed)} since, which makes"
        f" {words.dollars(_given(context))}."
        if fed > 0
        else f"{start}, and no more has reached me since.",
        last,
        f"I am worth {words.dollars(vitals.nav)} now, which is"
        f" {'more' if vitals.nav > _given(context) else 'less'}.",
        f"{words.dollars(vitals.reserve)} is set aside for my death, and after all costs I have"
        f" {made(vitals.earned)}."
        if context.question.has("why|rest|how come|missing|gone")
        else None,
    )
    return Reply(text, _result(_life(context)), [VAULT], when=meal and context.dated(meal[0]))


def costs(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    if not (period := period_of(context.golem, context.span)):
        return unborn(context.golem)
    spent = period.living_costs()
    ranked = sorted(spent.items(), key=lambda each: -each[1])
    parts = [f"{words.dollars(amount)} on {name}" for name, amount in ranked if amount > 0]
    daily = f"Living costs me {words.dollars(vitals.burn_per_day)} a day."
    rent = f"Rent is {words.dollars(RENT_PER_HOUR * DAY // HOUR)} a day, paused or not."
    total = f"{period.name} I spent {words.listed(parts) or 'nothing'}."
    if (asked := question.first_of(_COSTS)) and not question.has("everything|all"):
        amount = next(amount for name, amount in ranked if name == asked)
        paid = f"{period.name} I spent {words.dollars(amount)} on {asked}."
        text = told(rent, paid) if asked == "rent" and not context.span else told(paid, daily)
        if asked == "thinking" and question.has("why|what is thinking"):
            text = told("I pay to think whenever the market surprises me, and it often has.", paid)
    elif rank := question.first_of(
        {"biggest": "biggest|most|main|largest", "smallest": "smallest|least"}
    ):
        paid_for = [name for name, amount in ranked if amount > 0] or ["rent"]
        text = told(f"My {rank} cost is {paid_for[0 if rank == 'biggest' else -1]}.", total)
    elif context.span or not question.has("(?:a|per|each) day|daily|rate|fast|running|alive"):
        text = told(total, None if context.span else daily)
    else:
        text = told(daily, total)
    _, glances, thoughts = vitals.counts.tiers
    return Reply(
        text,
        f"{rent} The rest is my own doing. Over my life I have paid for"
        f" {words.count(glances, 'closer look')},"
        f" {words.count(thoughts, 'deep thought')} and"
        f" {words.count(vitals.counts.dreams, 'dream')}.",
        [VAULT],
        how_much=f"{period.name} I spent {words.dollars(sum(spent.values()))} in all. {daily}",
        is_good=f"For a purse of {words.dollars(vitals.nav)}, it means that my money lasts"
        f" {words.span(vitals.money_seconds)}. You can ask me to be thrifty, but rent is fixed.",
        simpler=f"Being alive costs me {words.dollars(vitals.burn_per_day)} a day, out of"
        " my purse.",
    )


def fees(context: AnswerContext) -> Reply:
    if context.question.has("made|earn\\w*|collected|pa(?:id|ying|ys) you"):
        return ranges(context)
    last = (
        context.latest(Trade, shadow=False)
        if context.question.has("(?:last|latest|this) trade")
        else None
    )
    if trade := last or context.one(Trade, context.number_of("trade")):
        paid_for_it = words.dollars(trade.fees + trade.slippage + trade.gas)
        text = (
            f"Trade {trade.id} paid {paid_for_it} in fees, slippage and gas, which its result"
            " includes."
        )
        return Reply(text, _WHY_FEES, [Source(f"Trade {trade.id}", "trade", trade.id)])
    if not (period := period_of(context.golem, context.span)):
        return unborn(context.golem)
    paid = {account: period.paid_to(account) for account in TRADING_COSTS}
    parts = [f"{words.dollars(amount)} in {name}" for name, amount in paid.items() if amount]
    total, rent = sum(paid.values()), period.paid_to("rent")
    text = (
        f"{period.name} I paid {words.listed(parts) or 'no fees at all'}"
        f"{f': {words.dollars(total)} in all' if len(parts) > 1 else ''}."
    )
    pool_fees = context.vitals.portfolio.sources.pool_fees
    earned = f"The pool has paid me {words.dollars(pool_fees)} in fees, over my life."
    return Reply(
        told(text, earned if pool_fees and context.vitals.strategy == "liquidity" else None),
        _WHY_FEES,
        [VAULT],
        is_good=f"{period.name} fees took {'less' if total < rent else 'more'} than my rent of"
        f" {words.dollars(rent)}. Before those fees my trading"
        f" {made(period.trading + total)}.",
    )


def _result(period: Period) -> str:
    return (
        f"{period.name} my trading and lending {made(period.trading)}. After rent and my other"
        f" costs, I {made(period.net)}."
    )


def performance(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    if question.has("(?:best|worst) day"):
        return _marked_day(context)
    span = context.span or (times.last(DAY, vitals.at) if context.place else None)
    if question.has("today ~yesterday|yesterday ~today|than yesterday"):
        days = (times.span_in(day, vitals.at) for day in ("today", "yesterday"))
        periods = list(filter(None, (period_of(context.golem, day) for day in days)))
        trend = "better" if periods and periods[0].net > periods[-1].net else "worse"
        lead = f"So far today is {trend}." if len(periods) == 2 else None
        return Reply(told(lead, *map(_result, periods)), _by_source(context), [VAULT])
    if not (period := period_of(context.golem, span)):
        return unborn(context.golem)
    share = _lifetime_return(context) if question.has("returns?|roi|percent\\w*") else None
    return account_of(context, period, told(_gain_or_loss(context, period), _result(period), share))


def _gain_or_loss(context: AnswerContext, period: Period) -> str | None:
    """What comes before the figures, where it is asked whether it is up or down."""
    question, covers = context.question, context.on_record
    asked = f"{_LOSING}|{_MAKING}"
    if question.has("a lot|much$|everything|all (?:my|the|of)|it all"):
        share = words.percent(period.net / max(_given(context), 1))
        is_polar = question.yes_or_no(True, asked, covers=(*covers, "amount"))
        side = "gain" if period.net > 0 else "loss"
        return f"My {side} comes to {share} of what you put in." if is_polar else None
    is_of_loss = question.has(_LOSING)
    answer = question.yes_or_no(
        period.net < 0 if is_of_loss else period.net > 0, asked, covers=covers
    )
    if answer and period.net < 0 < period.trading and not is_of_loss:
        return "Not after costs."
    is_of_trading = question.has("trad\\w+|lending|pool|ranges?")
    return None if is_of_trading and period.net < 0 <= period.trading else answer


def _lifetime_return(context: AnswerContext) -> str:
    return f"My trading has returned {words.signed(context.vitals.trading_return)} over my life."


def account_of(context: AnswerContext, period: Period, text: str) -> Reply:
    """`text`, with follow-ups that are all of `period` or else name their own span."""
    cause = ", since living cost me more than I earned" if period.net < 0 else ""
    living = sum(period.living_costs().values())
    return Reply(
        text,
        told(
            f"{period.name} rent and my other upkeep took {words.dollars(living)}.",
            _by_source(context),
        ),
        [VAULT, TRADES],
        how_much=told(_result(period), _lifetime_return(context)),
        is_good=told(
            "It is good: I more than paid my way."
            if period.net > 0
            else "It is not good: I did not pay my way.",
            _against_holding(context),
        ),
        sure="Those sums are from my ledger, which you can check in the Vault.",
        simpler=f"{period.name} I {made(period.net)}, all told{cause}.",
    )


def _marked_day(context: AnswerContext) -> Reply:
    rank = "best" if context.question.has("best day") else "worst"
    days = sorted(context.newest(Day), key=lambda day: day.pnl, reverse=rank == "best")
    if not (day := context.at_place(days)):
        return Reply("I have no finished day to compare yet.")
    text = f"My {rank} was day {day.id} of my life, when my trading {made(day.pnl)}."
    return Reply(text, day.summary, [Source("Days", "days")], when=context.dated(day.at))


def _by_source(context: AnswerContext) -> str:
    sources = context.vitals.portfolio.sources
    parts = (
        ("lending", sources.interest),
        ("the pool's fees", sources.pool_fees),
        ("ETH's own move", sources.eth_move),
        ("my timing", sources.skill),
    )
    ranked = sorted((each for each in parts if each[1]), key=lambda each: -each[1])
    listed = words.listed([f"{name} {made(amount)}" for name, amount in ranked])
    return told(
        f"Over my life, {listed}." if listed else "No venue has made or lost me anything yet.",
        f"Since my birth, fees, slippage and gas have taken {words.dollars(sources.costs)}."
        if sources.costs
        else None,
    )


def sources(context: AnswerContext) -> Reply:
    period = period_of(context.golem, context.span) or _life(context)
    living = sum(period.living_costs().values())
    upkeep = f"{period.name} living cost me {words.dollars(living)}"
    if context.question.has("how (?:do|can|would|will) you"):
        text = told(
            "I can earn by trading ETH, by lending spare cash, and from a pool's fees.",
            _by_source(context),
        )
    elif not context.question.has(
        f"{_LOSING}|wrong|gone from|less|lower|drop\\w*|dragging|loss\\w*|costs|rent|bad"
    ):
        text = told(_by_source(context), f"{upkeep} besides.")
    elif period.net > 0:
        text = told("That was no loss.", _result(period))
    else:
        cause = "Mostly my upkeep." if living > -period.trading else "Mostly my trading."
        text = told(
            cause,
            f"{upkeep}, and my trading and lending {made(period.trading)}.",
            f"Another {words.dollars(context.vitals.reserve)} is set aside for my death."
            if period.is_whole_life and context.question.has("\\d+")
            else None,
        )
    return replace(account_of(context, period, text), reasons=skill(context).text)


def _against_holding(context: AnswerContext) -> str:
    vitals = context.vitals
    ahead = vitals.trading_return >= vitals.hold_return
    return (
        f"Over my life my trading has returned {words.signed(vitals.trading_return)}, and holding"
        f" ETH would have returned {words.signed(vitals.hold_return)}, so I am"
        f" {'ahead of' if ahead else 'behind'} it."
    )


def benchmark(context: AnswerContext) -> Reply:
    question, vitals, life = context.question, context.vitals, _life(context)
    upkeep = (
        f"That is before the {words.dollars(sum(life.living_costs().values()))} that living has"
        " cost me."
    )
    held = f"Your first {words.dollars(vitals.funding)}, held as ETH, would have"
    held += f" {made(round(vitals.funding * vitals.hold_return))}."
    if question.has("lent|lend\\w*") and (rate := vitals.portfolio.rate):
        interest = round(vitals.funding * rate * vitals.age_seconds / YEAR)
        text = (
            f"Lending it all would have done {'better' if interest > vitals.pnl else 'worse'}. At"
            f" today's rate it would have made about {words.dollars(interest)}, where my trading"
            f" and lending {made(vitals.pnl)}."
        )
    elif question.has("cash|never traded|nothing|mattress|savings|bank|without you"):
        rate = vitals.portfolio.rate
        text = told(
            "I have done better than that." if vitals.earned > 0 else "I have not beaten that.",
            f"Left as cash, you would have all of the {words.dollars(_given(context))} that you"
            " put in.",
            f"Lending it would pay {words.percent(rate)} a year."
            if rate and question.has("bank|savings")
            else None,
            _result(life),
        )
    else:
        ahead = vitals.trading_return >= vitals.hold_return
        verdict = "I have done better than holding." if ahead else "Holding would have done better."
        text = told(
            verdict, _against_holding(context), held if question.has("if|would") else None, upkeep
        )
    most = words.percent(vitals.limits.max_position_bps / 10_000)
    if question.has("because|only|fair|less eth"):
        text = told(
            f"Mostly that is so: at most {most} of my worth may be in ETH.", skill(context).text
        )
    return Reply(
        text,
        f"At most {most} of my worth may be in ETH, so I gain less when it rises and lose less"
        " when it falls.",
        [VAULT],
        how_much=told(held, _result(life)),
        is_good=told(
            "After costs I am ahead."
            if vitals.earned > 0
            else "After costs I am behind, so it is no success.",
            skill(context).text,
        ),
    )


def skill(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    points = returns.hourly(context.golem.pk)
    if question.has("drawdown|dip|fall"):
        text = f"My deepest fall from a peak was {words.percent(vitals.max_drawdown)}."
    elif question.has("sharpe|adjusted"):
        ratio = returns.sharpe(points)
        text = "I have no Sharpe ratio yet: it takes a day with money at risk."
        if ratio:
            doubt = "cannot be told from luck" if ratio.may_be_luck else "is beyond luck"
            text = f"My Sharpe ratio is {ratio}, which {doubt}."
    else:
        (worths,) = stored_records.columns(context.golem.pk, Hour, "nav")
        margin = luck.margin_of_skill(list(map(luck.Holding, points, worths)))
        timing = vitals.portfolio.sources.skill
        text = (
            "It is too soon to tell skill from luck. I have risked too little, for too"
            " short a time."
        )
        if margin:
            verdict = "It may well be luck." if abs(timing) <= margin else "It is more than luck."
            text = (
                f"{verdict} My timing has {made(timing)}, and chance alone could explain"
                f" {words.dollars(margin)} either way."
            )
    reasons = "One life is short, and prices are noisy. It takes months to tell skill from luck."
    return Reply(text, reasons, [VAULT], is_good=reasons)


def breakeven(context: AnswerContext) -> Reply:
    vitals, life = context.vitals, _life(context)
    rate = vitals.portfolio.rate
    enough = (
        f"At today's {words.percent(rate)}, interest would pay my rent only on a purse of"
        f" {words.dollars(round(RENT_PER_HOUR * YEAR / HOUR / rate))}."
        if rate
        else None
    )
    if context.question.has("cover|covers|afford|enough|live off") and not context.question.has(
        "how"
    ):
        earning = round(vitals.portfolio.lent * (rate or 0) * DAY / YEAR)
        text = told(
            f"Interest {'pays' if earning >= vitals.burn_per_day else 'does not pay'} my way.",
            f"Lending earns me {words.dollars(earning)} a day, and living costs"
            f" {words.dollars(vitals.burn_per_day)}.",
            enough,
        )
    elif context.question.has(
        "interest|purse|nav|balance|account|how big|would you need|would it take|sustaining|capital"
    ):
        text = told(enough, f"I am worth {words.dollars(vitals.nav)}.", _result(life))
    else:
        is_hoped = not context.question.has(f"{_LOSING}|broke") and context.question.yes_or_no(
            True, "break ?even|profit\\w*|make ~money", covers=("future", "ever", "time")
        )
        lead = "Probably not, and I" if is_hoped and life.net < 0 else "I"
        text = told(
            f"{lead} can promise no profit.",
            f"I would have to earn {words.dollars(vitals.burn_per_day)} a day just to stand still.",
            _result(life),
        )
    reasons = "Nobody calls ETH's direction much better than a coin, and my rent runs regardless."
    return Reply(text, reasons, [VAULT], how_much=enough)


def limits(context: AnswerContext) -> Reply:
    state = context.state
    if context.question.has("(?:lose|owe) more than|debt|owe|negative|below zero|overdrawn"):
        text = (
            "I never borrow, so the most that I can lose is my purse,"
            f" {words.dollars(context.vitals.nav)} now, and you can never owe anything."
        )
        return Reply(text, "I cannot short or use leverage.", [SETTINGS])
    cage = state.cage
    text = (
        f"I may hold at most {words.dollars(cage.position_limit(state.nav))} in ETH and ranges,"
        f" which is {words.percent(cage.limits.max_position_bps / 10_000)} of my worth, and buy"
        f" {words.count(cage.limits.max_rebalances_per_day, 'time')} a day. I am halted if I lose"
        f" {words.percent(cage.limits.max_drawdown_bps / 10_000)} in"
        f" {words.span(cage.limits.drawdown_window)}. I have {words.dollars(state.at_risk)} at"
        " risk now."
    )
    if context.question.has("safe|risky"):
        text = told("Only part of my money may be at risk at once.", text)
    elif context.question.has("(?:lose|blow) ~(?:everything|all)"):
        text = told("Not at one stroke, though rent can slowly take it all.", text)
    return Reply(
        text,
        "They are in my settings. No mood of mine and nothing said here can widen them.",
        [SETTINGS],
        how_much=f"Rent and swaps aside, I may spend"
        f" {words.dollars(max(0, cage.daily_allowance(state.purse)))} more today.",
        is_good="They keep one bad day from killing me. Only you can change them, in my settings.",
    )
