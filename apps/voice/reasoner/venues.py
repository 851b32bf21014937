"""Answers on its lending, its ranges, its forecast of volatility and its habits."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.money import RENT_PER_HOUR
from apps.golems.mind.protocol.portfolio import HABIT_NAMES, Choice, Range
from apps.golems.mind.protocol.terms import HOUR, YEAR
from apps.voice.reasoner.answer_context import NOTHING_MORE, AnswerContext, Reply, Source, told
from apps.voice.reasoner.worries import VAULT

PLAYBOOK = Source("Playbook", "playbook")


def allocation(context: AnswerContext) -> str:
    """Where its money is, as the end of a sentence."""
    vitals, portfolio = context.vitals, context.vitals.portfolio
    places = (
        (vitals.balance, "in cash"),
        (portfolio.lent, "lent"),
        (portfolio.ether, "in ETH"),
        (portfolio.in_ranges, "in a range"),
    )
    parts = [f"{words.dollars(amount)} {place}" for amount, place in places if amount > 0]
    return "all of it cash" if vitals.balance == vitals.nav else words.listed(parts)


def grounds(context: AnswerContext, **fields: str | int) -> str | None:
    """The forecast and the beliefs behind a choice, and what it would have done without them."""
    if not (choice := next(iter(context.newest(Choice, 1, **fields)), None)):
        return None
    return told(
        f"I expected swings of {words.percent(choice.forecast)} a year, where the last days had"
        f" shown {words.percent(choice.usual)}.",
        *(influence.text for influence in choice.influences[:2]),
        f"Without what I know, {choice.without}",
    )


def lending(context: AnswerContext) -> Reply:
    vitals, portfolio = context.vitals, context.vitals.portfolio
    interest = portfolio.sources.interest
    earned = f"So far lending has {words.made(interest)}." if interest else None
    if portfolio.rate is None:
        closed = "Lending is closed: I have no fresh record of its rate, and I invent none."
        return Reply(told(closed, earned), "I am paid only what was really paid.", [VAULT])
    rate = f"{words.percent(portfolio.rate)} a year"
    if portfolio.lent:
        lead = f"I have {words.dollars(portfolio.lent)} lent, at {rate}."
    elif "lending" not in portfolio.open_venues:
        lead = f"Lending pays {rate}, but my purse has no leave to use a vault."
    else:
        lead = f"I have nothing lent just now. It pays {rate}."
    enough = round(RENT_PER_HOUR * YEAR / HOUR / portfolio.rate) if portfolio.rate > 0 else None
    reasons = told(
        "I lend what I will not need soon, when the interest would repay the gas.",
        f"At this rate it would take {words.dollars(enough)} to pay my rent, and I am worth"
        f" {words.dollars(vitals.nav)}."
        if enough
        else None,
    )
    return Reply(told(lead, earned), reasons, [VAULT])


def ranges(context: AnswerContext) -> Reply:
    portfolio = context.vitals.portfolio
    held = portfolio.open_range  # its figures are newer than its record's
    staked = [
        held if held and held.id == each.id else each
        for each in context.newest(Range, shadow=False)
    ]
    closed = [each for each in staked if each.closed_at]
    asks_of_closing = context.question.has("close|closed|leave|left|exit|(?:get|got|pull) out")
    found = context.at_place(closed if closed and asks_of_closing else staked)
    if found is None:
        return NOTHING_MORE if context.place else _no_range(context)
    span = f"a {found.width} range from {words.price(found.lower)} to {words.price(found.upper)}"
    if found.closed_at:
        lead = f"I closed {span} {context.ago(found.closed_at)}, because {found.exit_reason}."
    else:
        lead = f"I have {words.dollars(portfolio.in_ranges)} in {span}."
    result = (
        f"Its fees came to {words.dollars(found.fees)}, and after its costs it has done"
        f" {_better_or_worse(found.against_holding)} than holding the same coins."
    )
    in_all = None
    if len(staked) > 1 and not context.place:
        against = sum(each.against_holding for each in staked)
        in_all = (
            f"In all, my {len(staked)} ranges have earned"
            f" {words.dollars(portfolio.sources.pool_fees)} in fees, and done"
            f" {_better_or_worse(against)} than holding."
        )
    reasons = grounds(context, act="open_range", range_id=found.id)
    record = (each for each in _record_of_ranges(context) if each not in (reasons or ""))
    unclosed = "I have closed no range that I staked." if asks_of_closing and not closed else None
    return Reply(told(unclosed, lead, result, in_all), told(reasons, *record), [VAULT])


def _better_or_worse(amount: int) -> str:
    return f"{words.dollars(amount)} {'better' if amount > 0 else 'worse'}"


def _no_range(context: AnswerContext) -> Reply:
    vitals = context.vitals
    if vitals.portfolio.pool_yield is None:
        why = "The pool is closed: I have no fresh record of its fees, and I invent none."
    elif "pool" not in vitals.portfolio.open_venues:
        why = "My purse has no leave to use the pool."
    else:
        why = f"I have closed {words.count(vitals.counts.shadow_ranges, 'range')} in shadow."
    reasons = "A range earns fees, and loses whenever the price moves. I judge it against holding."
    return Reply(
        told("I have staked no range.", why, *_record_of_ranges(context)), reasons, [VAULT]
    )


def _record_of_ranges(context: AnswerContext) -> list[str]:
    return [
        f"In {words.count(line.trials, 'try', 'tries')}, {HABIT_NAMES[line.habit]} have"
        f" averaged {words.signed(line.mean)} after costs, with ETH's own move taken out."
        for line in context.vitals.portfolio.habits
        if line.habit in ("narrow_range", "wide_range")
    ]


def expected_swings(context: AnswerContext) -> str | None:
    if (record := context.vitals.volatility) is None:
        return None
    return (
        f"For the next hour I expect swings of {words.percent(record.forecast)} a year, where the"
        f" last days have shown {words.percent(record.usual)}."
    )


def volatility(context: AnswerContext) -> Reply:
    record = context.vitals.volatility
    if record is None:
        return NOTHING_MORE
    skill = record.skill
    text = told(
        expected_swings(context),
        f"Over {words.count(record.scored, 'forecast')} I have done {words.percent(skill)}"
        f" {'better' if skill >= 0 else 'worse'} than a plain moving average."
        if skill is not None
        else "No forecast of mine has come due yet.",
    )
    reasons = (
        "I go by the last minutes, hours and days, the time of day and the weekend. That sets my"
        " stakes, my stops and the width of my ranges. It says nothing of which way ETH will go."
    )
    return Reply(text, reasons, [PLAYBOOK])


def habits(context: AnswerContext) -> Reply:
    lines = sorted(context.vitals.portfolio.habits, key=lambda line: line.appetite)
    curbed = [line for line in lines if line.appetite < 0.8]
    reasons = (
        "I judge each act after its costs, and with ETH's own move taken out. Tries in shadow"
        " count, as do those of my ancestors."
    )
    if not (line := context.at_place(curbed)):
        nothing = Reply("Nothing that I pay for has yet shown itself a waste.", reasons, [PLAYBOOK])
        return NOTHING_MORE if context.place else nothing
    text = (
        f"In {words.count(line.trials, 'try', 'tries')}, {HABIT_NAMES[line.habit]} have not repaid"
        f" their cost. I now take {round(100 * line.appetite)} in 100 of my chances of them."
    )
    return Reply(text, reasons, [PLAYBOOK])
