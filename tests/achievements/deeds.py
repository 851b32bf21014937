"""For each achievement, the least that earns it. With `short` at 1, it falls just short."""

from functools import partial
from math import exp

from django.utils import timezone

from apps.accounts.models import LinkedWallet
from apps.achievements import awards
from apps.chain.models import Deployment, Log, Transaction
from apps.golems.mind.protocol.events import art, conduct, kin, learning, life, portfolio
from apps.golems.mind.protocol.records import Artwork, Attachment, Dream, Hypothesis, Origin
from apps.golems.mind.protocol.terms import (
    DAY,
    DOLLAR,
    EMOTIONS,
    HOUR,
    PHASES,
    REGIMES,
    Claim,
    Pad,
    Situation,
)
from apps.golems.models import Golem, Intent
from apps.market import history
from apps.market.candles import Candle
from apps.market.models import WorldClock
from apps.nfts.models import MarketEvent, Token
from tests.achievements.scribe import BORN, PRICE, told

DEEDS = {}


def deed(*keys_and_amounts):
    """Bare, a function is the deed of its name. Else each key gets it with its amount."""

    def register(function):
        for key, amount in keys_and_amounts:
            DEEDS[key] = partial(function, amount=amount)
        if not keys_and_amounts:
            DEEDS[function.__name__] = function
        return function

    return register


@deed(("first_breath", 1), ("quickening", 100))
def ticks(it, short, amount):
    it.wait(60, ticks=amount - short).curate()


@deed()
def century(it, short):
    it.sibling().wait(60, ticks=90_000).curate()
    it.wait(60, ticks=60_000).die().heir().wait(60, ticks=40_000 - short).curate()


@deed()
def first_dream(it, short):
    it.dream(minutes=5 - short)


@deed(("a_hundred_nights", 100), ("the_dreamer", 1_000))
def dreams(it, short, amount):
    it.dream(60).sibling().dream(amount - 60 - short)


@deed(("third_of_the_name", 3), ("fifth_of_the_name", 5), ("the_tenth_generation", 10))
def generations(it, short, amount):
    it.heir(amount - 2).dream().heir().dream(minutes=5 - short)


@deed()
def first_trade(it, short):
    trade = it.open_trade(shadow=True)
    if not short:
        it.say(told(conduct.ShadowClosed, trade_id=trade.id, heuristic_id=1, price=PRICE, pnl=-1))
    it.curate()


@deed()
def emotion_spectrum(it, short):
    for scribe, felt in ((it, EMOTIONS[:5]), (it.sibling(), EMOTIONS[3 : 8 - short])):
        for emotion in felt:
            scribe.say(life.EmotionShifted(previous="joy", emotion=emotion, because="", pad=Pad()))


@deed()
def every_phase(it, short):
    it.enter(*PHASES[1 : 5 - short]).die()
    it.sibling().enter("terminal")


@deed()
def elder_golem(it, short):
    it.wait(15 * DAY).say(life.Slept(seconds=DAY + short))


@deed(("first_grave", 1), ("ten_graves", 10))
def graves(it, short, amount):
    for _ in range(amount - 1):
        it.sibling().die("stochastic")
    it.die("retired" if short else "epistemic")


@deed()
def weathervane(it, short):
    it.hours(3).hours(25 - short, regime="volatile")


@deed()
def cold_streak(it, short):
    it.trade(-1, 1, *[-1] * (5 - short), 1)


@deed()
def back_from_the_deep(it, short):
    for index in (1.25, 1.125, 1.2, 1.25 - short / 1e4):
        it.hours(trading_return=index - 1)


@deed(("in_the_black", 0.01), ("tidy_sum", 0.05), ("fortune", 0.2))
def returns(it, short, amount):
    it.wait(HOUR).mark(trading_return=amount - short / 1e6).hours(trading_return=0)


@deed()
def sharp_edge(it, short):
    it.mark()
    for day in range(13 - short):
        it.hours(24, trading_return=0.001 * (day + 1), position=1).end_day()


@deed()
def better_than_holding(it, short):
    it.mark()
    for day in range(7):
        it.hours(24, price=PRICE * 0.979).end_day(trades=4 - short if day == 0 else 1)


@deed()
def true_measure(it, short):
    it.end_day(predictions=4_999, coverage=0.85)
    it.end_day(predictions=5_000, coverage=0.84 - short / 1e4)


@deed()
def quick_study(it, short):
    for scribe, hours in ((it, 8), (it.heir(), 4 + short)):
        scribe.mark(accuracy=0.9).hours(hours - 1, accuracy=0.749).hours(accuracy=0.75)


@deed()
def first_light(it, short):
    kind = learning.WarningFormed if short else learning.InsightFormed
    it.say(told(kind, entry_id=1, confidence=0.5))


@deed()
def because(it, short):
    for kind, confirmed in (("insight", True), ("causal_link", not short)):
        entry = it.entry(kind)
        it.say(told(learning.BeliefRevised, entry_id=entry.id, confidence=0.6, confirmed=confirmed))


def heed(it, origin, *, shadow):
    warning, trade = it.entry("warning", origin), it.open_trade(shadow=shadow)
    it.say(told(conduct.WarningHeeded, entry_id=warning.id, trade_id=trade.id))


@deed()
def once_burned(it, short):
    it.say(told(learning.WarningFormed, entry_id=1, confidence=0.5))
    if not short:
        heed(it, None, shadow=False)


@deed(("doctrine", 1), ("the_philosopher", 100))
def strategic(it, short, amount):
    promoted = partial(told, learning.HeuristicPromoted, confidence=0.9, previous="candidate")
    half = amount // 2
    for scribe, count in ((it, half), (it.sibling(), amount - half - short)):
        scribe.say(promoted(entry_id=999, rank="tactical"))
        scribe.say(*(promoted(entry_id=n, rank="strategic") for n in [*range(count)] * 2))


@deed(("scribe", 100), ("sage", 500), ("archivist", 1_000))
def entries(it, short, amount):
    for scribe, count in ((it, amount - short), (it.sibling(), 1)):
        for _ in range(count):
            scribe.entry()
        scribe.curate()


@deed()
def seven_shelves(it, short):
    kinds = ("insight", "heuristic", "warning", "causal_link", "strategy_fragment", "dream_journal")
    for kind in (*kinds, "insight" if short else "art_impression"):
        it.entry(kind)
    it.curate()


@deed()
def changed_mind(it, short):
    it.curate(saved=(1,), demoted=(1,), overturned=() if short else (1,))


@deed()
def heirloom(it, short):
    source = {"entry_id": 1, "source_id": 1, "author_id": 1, "dream_born": False}
    for channel, validated in (("ancestor", True), ("library", not short)):
        it.say(told(kin.BorrowedJudged, channel=channel, validated=validated, **source))


@deed()
def clade_citizen(it, short):
    ids = {"entry_ids": (1,), "source_ids": (1,)}
    taught = told(kin.CladeTaught, sibling_id=it.sibling().golem.pk, hue=0, **ids)
    it.say(told(kin.LetheDrunk, **ids) if short else taught)


def credit(kind, channel, *, entry_id=1, dream_born=False, **more):
    return kind(
        channel=channel, entry_id=entry_id, title="", reader_id=0, dream_born=dream_born, **more
    )


@deed()
def full_clade(it, short):
    for _ in range(5 - short):
        it.sibling().say(*(credit(kin.EntryValidated, "clade", entry_id=n) for n in (1, 2)))
    it.say(credit(kin.EntryValidated, "ancestor"))


@deed()
def seconded(it, short):
    it.die().say(credit(kin.EntryValidated, "clade" if short else "lethe"))


@deed()
def shared_dream(it, short):
    it.say(credit(kin.EntryValidated, "lethe", dream_born=True))
    it.say(credit(kin.EntryValidated, "clade", dream_born=not short))


@deed()
def last_words(it, short):
    used = partial(credit, kin.EntryUsed, "ancestor")
    it.die().say(used(bequeathed=False), used(entry_id=2, bequeathed=True))
    it.say(*[used(bequeathed=True)] * (10 - short))


def fired(dead):
    stain = {"stain_golem_id": dead.golem.pk, "stain_generation": dead.golem.generation}
    return told(learning.BloodstainFired, heeding_id=1, entry_id=1, **stain)


@deed()
def stained(it, short):
    received = told(learning.BloodstainReceived, entry_id=1, confidence=0.6)
    it.say(received if short else fired(it.resident()))


@deed()
def old_blood(it, short):
    parent = it.heir()
    parent.heir().say(fired(it.sibling()), fired(parent if short else it))


@deed()
def saved_by_the_dead(it, short):
    it.say(told(learning.BloodstainPriced, heeding_id=1, saved=1 - short))


@deed()
def death_scholar(it, short):
    WorldClock.objects.create(id=1, now=BORN, market="demo", paced_at=timezone.now())
    it.flush()
    dead = [it.resident().die() for _ in range(10 - short)]
    for scribe in [*dead, *dead, it]:
        awards.opened_last_words(it.golem.owner_id, Golem.objects.get(pk=scribe.golem.pk))


@deed()
def moved(it, short):
    artist = it.sibling() if short else it.resident()
    entry = it.entry("art_impression", Origin(kind="token", id=1, golem_id=artist.golem.pk))
    it.say(told(art.ArtViewed, token_id=1, entry_id=entry.id, shift=Pad()))


def deploy_a_bazaar(wallet):
    nothing = dict.fromkeys(("nonce", "gas_limit", "gas_cost_wei"), 0)
    sent = Transaction.objects.create(wallet=wallet, priced_at=timezone.now(), **nothing)
    return Deployment.objects.create(name="Bazaar", transaction=sent)


def sell(it, buyer, maker=None):
    number, maker = Token.objects.count() + 1, (maker or it).golem
    token = Token.objects.create(
        pk=number,
        golem=maker,
        intent=Intent.objects.create(golem=maker, kind="mint", key=number, payload={}),
        **dict.fromkeys(("tick", "at", "generation", "vitality"), 0),
    )
    bazaar = Deployment.objects.first() or deploy_a_bazaar(maker.wallet)
    log = Log.objects.create(contract=bazaar, block_number=number, position=0, time=0, arguments={})
    MarketEvent.objects.create(log=log, token=token, at=0, kind="bought", actor=buyer)
    it.say(told(art.Paid, token_id=number, source="sale", amount=1))


@deed(("collected", 1), ("the_socialite", 50))
def sales(it, short, amount):
    sibling, stranger = it.sibling(), it.resident()
    sell(it, sibling.golem.wallet.address)
    sell(it, LinkedWallet.objects.create(user=it.golem.owner, address="0xmine").address)
    sell(it, "0xanother", maker=stranger)
    for number in range(amount - short):
        seller = (it, sibling)[number % 2]
        sell(seller, stranger.golem.wallet.address)
        seller.say(seller.happenings[-1].payload.model_copy(update={"source": "royalty"}))


@deed()
def what_if(it, short):
    it.dream()
    if not short:
        it.say(told(learning.HypothesisStaged, cycle_id=1, hypothesis_id=1, confidence=0.2))


@deed()
def morning_gift(it, short):
    it.dream(insights=1 - short)


@deed(("came_true", 1), ("dream_weaver", 10))
def hypotheses(it, short, amount):
    decided = partial(told, learning.HypothesisDecided, cycle_id=1, hypothesis_id=1)
    it.say(*[decided(status="validated")] * (amount - 1), decided(status="expired"))
    it.sibling().say(decided(status="refuted" if short else "validated"))


@deed()
def forewarned(it, short):
    heed(it, Origin(kind="dream", id=1), shadow=True)
    it.hours(23, price=PRICE / 2).hours(price=PRICE * 0.98 + short).hours(price=PRICE / 2)


@deed()
def keepsake(it, short):
    none = dict.fromkeys(("episode_ids", "hypothesis_ids", "edge_ids", "insight_ids", "prices"), ())
    it.keep(
        Dream,
        **none,
        ended_at=it.at,
        trigger="tired",
        title="",
        journal="",
        journal_id=1,
        counterfactual=None,
        cost=0,
        phase="stable",
        emotion="joy",
        pad=Pad(),
        regime="calm",
        situation=Situation(0, 0, 0, 0, 0),
    )
    it.keep(
        Artwork,
        title="",
        own_work=True,
        dream_id=1,
        status="kept",
        attachment=Attachment(similarity=0, discovery=0, resonance=0),
        **dict.fromkeys(("appraised_at", "bid_fraction", "nav", "valuation", "valuation_wei"), 0),
    )
    rated = partial(art.Rated, token_id=1, title="", previous=None)
    it.wait(7 * DAY - 1).say(rated(rating=0.9)).wait(1).say(rated(rating=0.8 - short / 100))


@deed()
def out_of_the_shadows(it, short):
    first_trade(it, 0)
    if not short:
        it.swap(it.open_trade(), None)


@deed()
def idle_hands(it, short):
    it.say(told(portfolio.Rebalanced if short else portfolio.Lent, amount=1))


@deed()
def three_baskets(it, short):
    it.hours(lent=1, in_ranges=1).hours(lent=1, position=1, in_ranges=1 - short)


@deed()
def paid_its_way(it, short):
    it.say(told(portfolio.RangeClosed, range_id=1, fees=9, against_holding=1 - short))


@deed()
def fools_gold(it, short):
    it.say(told(portfolio.HabitChanged, habit="timing", curbed=True))
    it.say(told(portfolio.HabitChanged, habit="narrow_range", curbed=not short))


@deed()
def weather_eye(it, short):
    for skill in (0.3, 0.1 - short / 100, 0.1, 0.1, 0.1):
        it.end_day(forecast_skill=skill)


@deed()
def hundred_hands(it, short):
    it.trade(*[1] * 60, 0).sibling().trade(*[1] * (40 - short), -1)


@deed()
def diamond_hands(it, short):
    it.trade(-1, worst_return=-0.05).trade(1, worst_return=-0.02 + short / 1e5)


@deed()
def light_touch(it, short):
    it.trade(*[30] * 19, 31 - short)  # each costs 30


@deed()
def clean_exit(it, short):
    it.trade(-1).hours(24, price=PRICE * 0.95 + short)


@deed()
def dream_to_deed(it, short):
    proved, other = it.entry(origin=Origin(kind="dream", id=1)), it.entry()
    guess = {"dream_id": 1, "claim": Claim(("asia",), "rise"), "text": "", "confidence": 0.7}
    it.keep(Hypothesis, status="validated", entry_id=proved.id, **guess)
    rule = it.entry("heuristic", parent_id=(other if short else proved).id)
    it.trade(1, heuristic_id=rule.id)


@deed()
def all_weathers(it, short):
    for regime in REGIMES:
        it.sibling().trade(1 - short * (regime == "crisis"), regime=regime)


@deed()
def five_ways(it, short):
    for method in ("momentum", "trend", "reversion", "breakout"):
        it.trade(1, method=method)
    it.sibling().trade(1, method="trend" if short else "squeeze")


@deed()
def its_own_mind(it, short):
    it.say(told(conduct.Steered, choice="wake", agrees=False)).trade(1)
    it.say(told(conduct.Steered, choice="bold", agrees=False)).trade(*[-1] * short, 1)


@deed(("one_day", 1), ("one_week", 7), ("one_moon", 30), ("methuselah", 60))
def unfed(it, short, amount):
    it.wait(HOUR).feed().wait(HOUR).feed(by_owner=False)
    it.wait(amount * DAY - HOUR - short).die("stochastic")


@deed()
def survivor(it, short):
    it.enter("stable", "conservation").feed(by_owner=bool(short)).enter("stable")


@deed()
def long_goodbye(it, short):
    it.enter("terminal").wait(6 * HOUR - short).die()


@deed()
def beautiful_death(it, short):
    it.hours(trading_return=0.1).wait(60).mark(trading_return=(1 - short) / 1e6).die()


@deed()
def night_owl(it, short):
    it.fall_asleep().wait(60).trade(1, 1)
    (it.dream() if short else it).trade(1)


@deed()
def contrarian(it, short):
    """The crowd has bought since its last hourly records, which is when it can be missed."""
    for number in range(10):
        other = it.resident().mark().wait(30)
        other.open_trade(closed_at=None if number <= short else other.at + 30)
        other.open_trade(shadow=True)
        other.wait(60).open_trade()
    it.wait(60).trade(4 * DOLLAR // 10)


@deed()
def sisyphus(it, short):
    for last in (0, 0, 0, 0, 1):
        it.enter("conservation", "stable").wait(HOUR - short * last)
    it.enter("conservation").hours(2)


def prices(*daily_moves):
    """Midnight closes with these log returns, the last of them five days after the birth."""
    close, candles = PRICE, []
    for days, move in enumerate(daily_moves, 6 - len(daily_moves)):
        close, at = close * exp(move), BORN + days * DAY
        candles.append(Candle(at - 60, at, close, close, close, close, 1))
    history.record(candles)


def swings(first, last):
    """A hundred days whose swings grow or shrink steadily."""
    return [(-1) ** day * (first + (last - first) * day / 100) for day in range(100)]


@deed(("storm_rider", (0.01, 0.05)), ("zen_master", (0.05, 0.01)))
def gains_in_a_season(it, short, amount):
    prices(*swings(*amount))
    for scribe, days in ((it, (0.01, 0.02, 0.01)), (it.sibling(), (0.01 * (1 - short),))):
        for figure in days:
            scribe.wait(DAY).mark(trading_return=figure).end_day()


@deed()
def momentum(it, short):
    prices(*[0] * 40, 0.263 - short / 1_000, *[0] * 9)  # the log of 1.3 is 0.2624
    it.trade(1)


@deed()
def winter_survivor(it, short):
    prices(*[0] * 40, -0.17, *[0] * 9)
    it.enter("conservation").wait(DAY).end_day().wait(DAY).end_day()
    it.enter(*["declining", "conservation"] * short).wait(DAY).end_day()


@deed()
def the_long_quiet(it, short):
    prices(*swings(0.05, 0.01))
    it.dream(10).sibling().dream(10 - short)
