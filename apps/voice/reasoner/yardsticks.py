"""Answers that measure its results: against holding, against luck and against its costs."""

from itertools import accumulate

from apps.golems import luck, returns, stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.records import Hour
from apps.golems.mind.protocol.terms import DAY, HOUR, YEAR
from apps.voice.reasoner import market_figures
from apps.voice.reasoner.answer_context import (
    VAULT,
    AnswerContext,
    Reply,
    made,
    told,
)
from apps.voice.reasoner.periods import given_to, life_of, period_of, result_of, return_of
from apps.voice.understanding import times
from apps.voice.understanding.quantities import LOSING

_KEPT_BY_ITS_OWNER = "mattress|savings|bank|without you|i (?:had )?(?:just )?(?:kept|left|never)"


def against_holding(context: AnswerContext) -> str:
    vitals = context.vitals
    ahead = vitals.trading_return >= vitals.hold_return
    return (
        f"Over my life my trading has returned {words.signed(vitals.trading_return)}, and holding"
        f" ETH would have returned {words.signed(vitals.hold_return)}, so I am"
        f" {'ahead of' if ahead else 'behind'} it."
    )


def benchmark(context: AnswerContext) -> Reply:
    question, vitals, life = context.question, context.vitals, life_of(context)
    period = period_of(context.golem, span := context.span)
    if span and period and not period.is_whole_life:
        text = told(return_of(period), market_figures.moves(period.span))
        return Reply(text, "Only a part of my worth is ever in ETH.", [VAULT])
    upkeep = (
        f"That is before the {words.dollars(sum(life.living_costs().values()))} that living has"
        " cost me."
    )
    held = f"Your first {words.dollars(vitals.funding)}, held as ETH, would have"
    held += f" {made(round(vitals.funding * vitals.hold_return))}."
    gap = told(held, result_of(life))
    if question.has("lent|lend\\w*") and (rate := vitals.portfolio.rate):
        interest = round(vitals.funding * rate * vitals.age_seconds / YEAR)
        text = (
            f"At today's rate, your first {words.dollars(vitals.funding)}, all lent for my whole"
            f" life, would have made about {words.dollars(interest)}. That is"
            f" {'more' if interest > vitals.pnl else 'less'} than I did: my trading and lending"
            f" {made(vitals.pnl)}. Both are before my upkeep."
        )
    elif question.has(f"cash|never traded|nothing|{_KEPT_BY_ITS_OWNER}"):
        text = gap = _left_as_cash(context)
    else:
        ahead = vitals.trading_return >= vitals.hold_return
        verdict = "I have done better than holding." if ahead else "Holding would have done better."
        text = told(
            verdict, against_holding(context), held if question.has("if|would") else None, upkeep
        )
    most = words.percent(vitals.limits.max_position_bps / 10_000)
    if question.has("because|only|fair|less eth") and not question.has("lent|lend\\w*|if|would"):
        text = told(
            f"Mostly that is so: at most {most} of my worth may be in ETH.", skill(context).text
        )
    return Reply(
        text,
        f"At most {most} of my worth may be in ETH, so I gain less when it rises and lose less"
        " when it falls.",
        [VAULT],
        how_much=gap,
        is_good=told(
            "After costs I am ahead."
            if vitals.earned > 0
            else "After costs I am behind, so it is no success.",
            skill(context).text,
        ),
    )


def _left_as_cash(context: AnswerContext) -> str:
    """In its purse cash still pays for living, and in its owner's it does not. It gives both."""
    vitals, rate = context.vitals, context.vitals.portfolio.rate
    living = sum(life_of(context).living_costs().values())
    idle = vitals.nav - vitals.pnl
    outcome = f"be worth {words.dollars(idle)}" if idle > 0 else "have run out of money"
    mine = (
        f"Had I only held cash, and paid the same {words.dollars(living)} to live, I would"
        f" {outcome}, against {words.dollars(vitals.nav)} now."
    )
    theirs = (
        "Had you never hatched me, you would still have the"
        f" {words.dollars(given_to(context))} that you put in."
    )
    if not context.question.has(_KEPT_BY_ITS_OWNER):
        return told(mine, theirs)
    is_banked = rate and context.question.has("bank|savings")
    lent = f"Lending it would pay {words.percent(rate)} a year." if rate and is_banked else None
    return told(theirs, lent, mine)


def skill(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    points = returns.hourly(context.golem.pk)
    if question.has("drawdown|dip|fall"):
        text = deepest_fall(context)
        return Reply(text, against_holding(context), [VAULT], when=text)
    if question.has("sharpe|adjusted"):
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
    vitals, life = context.vitals, life_of(context)
    rate = vitals.portfolio.rate
    enough = (
        f"At today's {words.percent(rate)}, interest would pay my rent only on a purse of"
        f" {words.dollars(round(RENT_PER_HOUR * YEAR / HOUR / rate))}."
        if rate
        else None
    )
    if context.question.has(
        "cover|covers|afford|enough|(?:live|survive) (?:on|off)"
    ) and not context.question.has("how"):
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
        text = told(enough, f"I am worth {words.dollars(vitals.nav)}.", result_of(life))
    else:
        is_hoped = not context.question.has(f"{LOSING}|broke") and context.question.yes_or_no(
            True, "break ?even|profit\\w*|make ~money", covers=("future", "ever", "time")
        )
        lead = "Probably not, and I" if is_hoped and life.net < 0 else "I"
        text = told(
            f"{lead} can promise no profit.",
            f"I would have to earn {words.dollars(vitals.burn_per_day)} a day just to stand still.",
            result_of(life),
        )
    reasons = "Nobody calls ETH's direction much better than a coin, and my rent runs regardless."
    return Reply(text, reasons, [VAULT], how_much=enough)


def furthest_ahead(context: AnswerContext) -> str:
    best = max(returns.hourly(context.golem.pk), key=lambda each: each.trading_return, default=None)
    now = f"Now it stands at {words.signed(context.vitals.trading_return)}, before my upkeep."
    if not best or best.trading_return <= 0:
        return told("By my hourly records, my trading has never been ahead.", now)
    return told(
        f"By my hourly records, my trading was furthest ahead on {times.moment(best.at)}, at"
        f" {words.signed(best.trading_return)}.",
        now,
    )


def deepest_fall(context: AnswerContext) -> str:
    depth = f"My deepest fall from a peak was {words.percent(context.vitals.max_drawdown)}."
    points = returns.hourly(context.golem.pk)
    levels = [1 + each.trading_return for each in points]
    falls = [level / peak for level, peak in zip(levels, accumulate(levels, max), strict=True)]
    if not falls or min(falls) == 1:
        return depth
    bottom = points[falls.index(min(falls))]
    return f"{depth} By my hourly records, the bottom came on {times.moment(bottom.at)}."
