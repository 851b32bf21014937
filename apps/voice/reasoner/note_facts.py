"""What fills each slot of a note. A slot such as `{costs: a question}` is that topic's answer."""

from collections import Counter
from collections.abc import Callable
from math import ceil, expm1

from apps.common.amounts import amounts_in
from apps.golems import returns
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.character import FEARS, PLACES, TOPICS
from apps.golems.mind.protocol.records import Artwork, Dream, Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR, MINUTE, YEAR
from apps.golems.models import Golem
from apps.voice import offers
from apps.voice.reasoner import (
    alerts,
    beliefs,
    forecasts,
    intentions,
    kin,
    mortality,
    reassurance,
    venue_figures,
    worries,
)
from apps.voice.reasoner.answer_context import AnswerContext, Reply, in_first_person, made, told
from apps.voice.reasoner.meals import least_rescue
from apps.voice.reasoner.periods import closed_trades, life_of, period_of, result_of, shared_name
from apps.voice.reasoner.tone import FEELING
from apps.voice.reasoner.yardsticks import deepest_fall
from apps.voice.understanding import times


def _exposure(context: AnswerContext) -> str:
    risked = words.dollars(context.at_risk) if context.at_risk else "None"
    return f"{risked} of my {words.dollars(context.vitals.nav)} moves with ETH just now."


def _usual_move(context: AnswerContext) -> str:
    usual = words.percent(expm1(context.state.senses.deviation(DAY / MINUTE)))
    return f"An ordinary day moves ETH {usual} either way."


def _r_multiple(context: AnswerContext) -> str:
    trade = context.one(Trade, context.spoken_of("trade"))
    if not (trade and trade.pnl is not None and trade.stop_price < trade.entry_price):
        return "I can give that only for one trade that has closed."
    risk = round(trade.stake * (1 - trade.stop_price / trade.entry_price))
    return (
        f"Trade {trade.id} risked {words.dollars(risk)} down to its stop, and {made(trade.pnl)},"
        f" which is {trade.pnl / risk:+.1f} times that risk."
    )


def _last_order(context: AnswerContext) -> str:
    vitals, command = context.vitals, offers.last_carried_out(context.golem)
    if waiting := offers.waiting(context.golem):
        return f"Not yet: {waiting.offer} is still waiting for you to confirm it."
    if not command:
        return told("You have confirmed nothing lately.", context.status.doing)
    steer = vitals.steer_until and (
        f"I am being {vitals.steer}, for {words.span(vitals.steer_until - vitals.at)} more."
    )
    effects = {"/feed": f"I am worth {words.dollars(vitals.nav)}.", "/steer": steer or None}
    effect = effects.get(command.split()[0], context.status.doing)
    return told(f"You confirmed {command}.", context.status.unread or effect)


def _eth_held(context: AnswerContext) -> str:
    now = context.vitals.at
    start = (context.span or times.last(DAY, now)).start
    then = next((each for each in returns.hourly(context.golem.pk) if each.at >= start), None)
    held = f"I have {words.dollars(context.vitals.portfolio.ether)} in ETH now."
    return told(
        held, f"On {times.moment(then.at)} it was {words.dollars(then.position)}." if then else None
    )


def _rescue(context: AnswerContext) -> Reply | str:
    vitals = context.vitals
    lack = ceil((context.state.purse.endowment / 2 - vitals.nav) / DOLLAR) * DOLLAR
    day = f"Each {words.dollars(vitals.burn_per_day)} pays for a day."
    if vitals.epistemic < min(0.5, vitals.economic):
        return worries.remedy(context)
    if least := least_rescue(context):
        return Reply(f"{words.dollars(least)} would lift me out of Terminal. {day}", meal=least)
    if lack <= 0:
        return f"I am in no want of money now. {day}"
    text = f"{words.dollars(lack)} would bring my purse back to half of what it should be. {day}"
    return Reply(text, meal=lack)


def _fondest(context: AnswerContext) -> str:
    rated = [each for each in context.newest(Artwork, own_work=True) if each.rating is not None]
    best = max(rated, key=lambda each: each.rating or 0, default=None)
    return told(
        f"What I have loved most is to watch {_notices(context)}.",
        f"Of all that I made, I think best of my picture “{best.title}”." if best else None,
    )


def _notices(context: AnswerContext) -> str:
    return in_first_person(TOPICS[context.character.traits.notices])


def _advice(context: AnswerContext) -> str:
    best = next(iter(beliefs.claims(context)), None)
    surest = best and best.claim and f"And the surest thing I know: {cues.stated(best.claim)}."
    return told("Mind the rent, for it never stops.", surest or None)


def _good_news(context: AnswerContext) -> str:
    sources, closed = context.vitals.portfolio.sources, closed_trades(context.golem, None)
    best = max((each.pnl or 0 for each in closed), default=0)
    earnings = {
        "lending has made me": sources.interest,
        "my ranges have beaten holding by": context.vitals.portfolio.pool_against_holding,
        "my best trade made": best,
    }
    source = max(earnings, key=earnings.__getitem__)
    return told(
        "I am still here, and you came to see me.",
        f"And {source} {words.dollars(earnings[source])}." if earnings[source] > 0 else None,
    )


def _first_sight(context: AnswerContext) -> str:
    prices = context.state.character.prices if context.state.character.from_birth else None
    hatched = f"I hatched {words.lower(context.dated(context.golem.born_at))}"
    return told(
        hatched,
        f"The first thing I saw was ETH, at about {words.price(prices[0])}."
        if prices
        else "The first thing I saw was ETH's price.",
    )


def _motif(context: AnswerContext) -> str | None:
    motif = next(iter(context.character.motifs), None)
    return f"There, {motif.name} stands for {motif.origin}." if motif else None


def _nightmare(context: AnswerContext) -> str:
    if not (dream := next(iter(context.newest(Dream, 1, emotion="fear")), None)):
        fear = FEARS[context.character.traits.fears]
        return f"I have not yet been afraid in a dream. Awake, what I fear most is {fear}."
    return f"I was afraid in “{dream.title}”, {context.ago(dream.at)}. {beliefs.opening_of(dream)}"


def _others_art(context: AnswerContext) -> str:
    seen = context.newest(Artwork, own_work=False)
    if not seen:
        return "I have been shown no other Golem's picture yet, so I have bought none."
    best = max(seen, key=lambda each: each.attachment.score)
    held = sum(each.status in ("kept", "listed") for each in seen)
    return (
        f"I have been shown {words.count(len(seen), 'picture')} by others, and hold"
        f" {held or 'none'}. I am most drawn to “{best.title}”."
    )


def _thoughts(context: AnswerContext) -> str:
    _, glances, deep = context.vitals.counts.tiers
    return f"{words.count(glances, 'closer look')} and {words.count(deep, 'deep thought')}"


def _painted_moods(context: AnswerContext) -> str:
    moods = {each.id: each.emotion for each in context.newest(Dream)}
    works = context.newest(Artwork, own_work=True)
    titles = {moods[each.dream_id]: each.title for each in works if each.dream_id in moods}
    felt = [f"{FEELING[mood]} in “{title}”" for mood, title in titles.items()]
    return f"I was {words.listed(felt)}." if felt else "I have painted nothing yet."


def _burning(context: AnswerContext) -> str:
    burned = len(context.newest(Artwork, own_work=True, status="burned"))
    return (
        f"I have burned {burned or 'none'} of my pictures. If I grow ashamed of one, I ask your"
        " leave before I burn it."
    )


def _relative(context: AnswerContext) -> Golem | None:
    meant = context.question.kin or (context.after.kin if context.after else ())
    return next((each for each in context.relatives if each.pk in meant), None)


def _kin_end(context: AnswerContext) -> str:
    other = _relative(context)
    if not other or other.is_alive:
        return kin.sketch(context, other) if other else "I cannot tell whom you mean."
    notice = {
        "stochastic": "Age and chance give little warning.",
        "retired": "It came when you chose.",
    }.get(other.vitals.cause or "", "It had been weakening for some time.")
    return told(kin.sketch(context, other), notice, "It does not hurt: the heartbeats only stop.")


def _kin_ways(context: AnswerContext) -> str:
    if not (other := _relative(context)):
        return "I cannot tell whom you mean."
    theirs, mine = other.vitals, context.vitals
    return (
        f"{other.name} was given the {theirs.strategy} strategy, and its trading and lending"
        f" {made(theirs.pnl)}, or {words.signed(theirs.trading_return)}. Mine is {mine.strategy},"
        f" at {words.signed(mine.trading_return)}. Over lives so short, most of the difference is"
        " luck."
    )


def _pending(context: AnswerContext) -> str:
    offer, watched = offers.waiting(context.golem), alerts.waiting(context)
    return told(
        f"{offer.offer} is on offer, and its button confirms it."
        if offer
        else "No offer is waiting for your yes.",
        f"I am watching for {words.listed([str(each) for each in reversed(watched)])}."
        if watched
        else "You have no price alert set.",
    )


def _once_fed(context: AnswerContext) -> str:
    vitals, offer = context.vitals, offers.waiting(context.golem)
    command = offer.offer if offer else offers.last_carried_out(context.golem)
    is_coming = offer or "feeding" in context.status.unread
    if not (command.startswith("/feed ") and is_coming and (sums := [*amounts_in(command)])):
        return f"I am worth {words.dollars(vitals.nav)} now."
    meal = int(sums[0].value * DOLLAR)
    return f"With that {words.dollars(meal)}, I would be worth {words.dollars(vitals.nav + meal)}."


def _together(context: AnswerContext) -> str:
    living = [context.golem, *(each for each in context.relatives if each.is_alive)]
    span = context.span or context.last_span
    periods = list(filter(None, (period_of(each, span) for each in living)))
    worth = f"Together we are worth {words.dollars(sum(each.vitals.nav for each in living))} now."
    if context.question.has("worth"):
        return worth
    return (
        f"{shared_name(span, periods) if span else 'Over our lives'} the trading and lending of"
        f" your"
        f" {words.count(len(living), 'living Golem')}"
        f" {made(sum(each.trading for each in periods))},"
        f" and after all costs we {made(sum(each.net for each in periods))}. {worth}"
    )


def _losses(context: AnswerContext) -> str:
    dead = [kin.sketch(context, each) for each in context.relatives if not each.is_alive]
    return told(*dead[:3]) or "None of my kin has died."


def _rate_needed(context: AnswerContext) -> str:
    vitals = context.vitals
    rate = words.percent(vitals.burn_per_day * YEAR / DAY / max(vitals.nav, 1))
    return f"Even if I lent all that I have, it would take {rate} a year to pay my way."


def _best_practice(context: AnswerContext) -> str:
    results = [each.pnl or 0 for each in closed_trades(context.golem, None, shadow=True)]
    if not results:
        return "I have closed no practice trade."
    return (
        f"Of my {words.count(len(results), 'practice trade')} in all, the best would have"
        f" {made(max(results))}, and the worst would have {made(min(results))}."
    )


def _origins(context: AnswerContext) -> str:
    kinds = Counter(each.origin.kind for each in beliefs.claims(context))
    own = kinds["episode"] + kinds["dream"]
    return (
        f"Of my {words.count(kinds.total(), 'belief')}, I formed {own or 'none'} myself, awake or"
        f" in dreams, and {kinds.total() - own or 'none'} came from others."
        if kinds
        else "I hold no belief yet."
    )


FACTS: dict[str, Callable[[AnswerContext], Reply | str | None]] = {
    "name": lambda context: context.golem.name,
    "age": lambda context: words.span(context.vitals.age_seconds),
    "animal": lambda context: context.character.traits.animal,
    "place": lambda context: PLACES[context.character.traits.place],
    "fear": lambda context: FEARS[context.character.traits.fears],
    "notices": _notices,
    "burn": lambda context: words.dollars(context.vitals.burn_per_day),
    "worth": lambda context: words.dollars(context.vitals.nav),
    "reserve": lambda context: words.dollars(context.vitals.reserve),
    "net": lambda context: made(context.vitals.earned),
    "pnl": lambda context: made(context.vitals.pnl),
    "doing": lambda context: context.status.doing,
    "result": lambda context: result_of(life_of(context)),
    "rate": venue_figures.yearly_interest,
    "stakes": reassurance.stakes,
    "weakest": mortality.weakest,
    "verdict_odds": lambda context: (
        context.after.follow_ups.get("is_good") if context.after else None
    ),
    "exposure": _exposure,
    "usual_move": _usual_move,
    "deepest_fall": deepest_fall,
    "r_multiple": _r_multiple,
    "last_order": _last_order,
    "eth_held": _eth_held,
    "heartbeats": lambda context: words.count(context.vitals.tick, "heartbeat"),
    "predictions": lambda context: words.count(context.vitals.counts.predictions, "prediction"),
    "thoughts": _thoughts,
    "painted_moods": _painted_moods,
    "rescue": _rescue,
    "fondest": _fondest,
    "advice": _advice,
    "good_news": _good_news,
    "first_sight": _first_sight,
    "motif": _motif,
    "nightmare": _nightmare,
    "others_art": _others_art,
    "burning": _burning,
    "kin_end": _kin_end,
    "kin_ways": _kin_ways,
    "pending": _pending,
    "once_fed": _once_fed,
    "together": _together,
    "origins": _origins,
    "losses": _losses,
    "rate_needed": _rate_needed,
    "best_practice": _best_practice,
    "direction": forecasts.own_record,
    "method": intentions.method,
}
