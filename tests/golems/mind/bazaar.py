"""Several Golems and a small Bazaar in memory, with SuperRare's fees and rules."""

from collections import Counter
from dataclasses import dataclass

from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.intents import Mint
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.mind.protocol.token_view import Auction, TokenView
from tests.golems.mind.lives import Story

GAS_WEI = 5 * 10**12  # about two cents
BETWEEN_SHOWINGS = 4 * HOUR
BOTH_SWITCHES = "[oneirography.self_appraisal]\nallow_bids = true\nallow_burns = true\n"


class Reverted(Exception):
    pass


def require(condition):
    if not condition:
        raise Reverted


def with_fee(wei):
    return wei + wei * 3 // 100


@dataclass
class Stake:
    by: int
    wei: int


@dataclass
class Lot:
    """A token. Its holder is a Golem's id, 0 for an heir-at-law, or None once burned."""

    id: int
    mint: Mint
    maker: int
    holder: int | None
    sold: bool = False
    price: int | None = None
    terms: object = None  # the PutOnSale of its auction
    ends_at: int | None = None
    bid: Stake | None = None
    offer: Stake | None = None

    @property
    def least_bid(self):
        return self.bid.wei * 11 // 10 if self.bid else self.terms.wei

    @property
    def least_offer(self):
        return self.offer.wei * 11 // 10 if self.offer else 1

    def standing(self, viewer):
        return TokenView(
            holder={viewer: "self", None: "nobody"}.get(self.holder, "other"),
            price=self.price,
            auction=self.terms
            and Auction(
                least_bid=self.least_bid,
                ends_at=self.ends_at,
                best_bid=self.bid.wei if self.bid else 0,
                leading=bool(self.bid and self.bid.by == viewer),
            ),
            best_offer=self.offer.wei if self.offer else 0,
            offering=bool(self.offer and self.offer.by == viewer),
            least_offer=self.least_offer,
        )


class World:
    """Each step is a quarter hour. `garble` may change a Golem's letters on their way."""

    def __init__(self, candles, born_at, seeds, settings=BOTH_SWITCHES, garble=list):
        self.candles, self.now, self.garble = candles, born_at, garble
        self.stories = {
            number: Story(candles, settings, seed=seed, born_at=born_at, golem_id=number)
            for number, seed in enumerate(seeds, 1)
        }
        self.mail = {number: [] for number in self.stories}
        self.known = {number: set() for number in self.stories}
        self.answered = dict.fromkeys(self.stories, 0)
        self.lots, self.tally = {}, Counter()

    def run(self, seconds):
        for _ in range(seconds // 900):
            self.now += 900
            for number, story in self.stories.items():
                if story.state.alive:
                    self._turn(number, story)
        return self

    def _turn(self, number, story):
        if (self.now + number * HOUR) % BETWEEN_SHOWINGS < 900:
            self._show(number)
        story.send(*self.garble(self.mail[number]))
        self.mail[number] = []
        if story.state.seen_until < self.now:
            story.wait(self.now - story.state.seen_until)
        for outcome in story.outcomes[self.answered[number] :]:
            for intent in outcome.intents:
                self.tally[intent.kind] += 1
                self._carry_out(number, intent)
        self.answered[number] = len(story.outcomes)

    def _show(self, viewer):
        unseen = [
            lot
            for lot in self.lots.values()
            if lot.mint.scene and lot.holder is not None and lot.id not in self.known[viewer]
        ]
        if unseen:
            lot = max(unseen, key=lambda lot: (bool(lot.price or lot.terms), lot.id))
            self.known[viewer].add(lot.id)
            self.mail[viewer].append(
                letters.Showing(
                    token_id=lot.id,
                    title=lot.mint.title,
                    artist_id=lot.maker,
                    artist=f"Golem {lot.maker}",
                    scene=lot.mint.scene,
                    setting=lot.mint.setting,
                    standing=lot.standing(viewer),
                )
            )

    def _carry_out(self, actor, intent):
        if intent.kind == "bequeath":
            for lot in self.lots.values():
                self._bequeath(actor, lot)
            return
        if intent.kind == "mint":
            lot = self.lots[len(self.lots) + 1] = Lot(len(self.lots) + 1, intent, actor, actor)
            self.known[actor].add(lot.id)
            answer = letters.Minted(key=intent.key, token_id=lot.id, cost=30_000)
        else:
            lot, answer = self.lots[intent.token_id], letters.Acted(key=intent.key, gas_wei=GAS_WEI)
            try:
                getattr(self, f"_{intent.kind}")(actor, lot, intent)
            except Reverted:
                self.tally["reverted"] += 1
                answer = letters.ActFailed(key=intent.key, reason="the Bazaar refused it.")
        self.mail[actor].append(answer)
        self._announce(lot)

    def _announce(self, lot):
        for viewer, known in self.known.items():
            if lot.id in known:
                sighting = letters.Sighting(token_id=lot.id, standing=lot.standing(viewer))
                self.mail[viewer].append(sighting)

    def _pay(self, payee, source, lot, wei):
        self.tally[source] += 1
        reference = f"{source}-{self.tally[source]}"
        income = letters.Income(reference=reference, source=source, token_id=lot.id, wei=wei)
        self.mail.get(payee, []).append(income)

    def _refund(self, lot, stake):
        if stake:
            self._pay(stake.by, "refund", lot, with_fee(stake.wei))

    def _sell(self, lot, stake):
        if lot.sold:
            self._pay(lot.maker, "royalty", lot, stake.wei // 10)
        self._pay(lot.holder, "sale", lot, stake.wei * (90 if lot.sold else 85) // 100)
        lot.holder, lot.sold, lot.price = stake.by, True, None

    def _list(self, actor, lot, intent):
        self._withdraw(actor, lot, intent)
        if intent.sale == "price":
            lot.price = intent.wei
        else:
            lot.terms = intent
            lot.ends_at = self.now + intent.seconds if intent.sale == "scheduled_auction" else None

    def _withdraw(self, actor, lot, _):
        require(lot.holder == actor and lot.ends_at is None)
        lot.price = lot.terms = None

    def _accept_offer(self, actor, lot, intent):
        require(lot.holder == actor and lot.offer and lot.offer.wei == intent.wei and not lot.terms)
        self._sell(lot, lot.offer)
        lot.offer = None

    def _settle(self, _actor, lot, _):
        if lot.terms:
            require(lot.ends_at and lot.ends_at <= self.now)
            if lot.bid:
                self._sell(lot, lot.bid)
            lot.terms = lot.ends_at = lot.bid = None

    def _bid(self, actor, lot, intent):
        require(lot.holder not in (actor, None) and intent.most_value == with_fee(intent.wei))
        stake = Stake(actor, intent.wei)
        if intent.route == "buy":
            require(lot.price == intent.wei)
            self._sell(lot, stake)
        elif intent.route == "offer":
            require(intent.wei >= lot.least_offer)
            self._refund(lot, lot.offer)
            lot.offer = stake
        else:
            require(lot.terms and intent.wei >= lot.least_bid)
            require(lot.ends_at is None or self.now < lot.ends_at)
            self._refund(lot, lot.bid)
            lot.bid, lot.ends_at = stake, lot.ends_at or self.now + lot.terms.seconds

    def _cancel_offer(self, actor, lot, _):
        require(lot.offer and lot.offer.by == actor)
        self._refund(lot, lot.offer)
        lot.offer = None

    def _publish_rating(self, actor, lot, _):
        require(lot.maker == actor and lot.holder is not None)

    def _burn(self, actor, lot, _):
        require(lot.holder == actor and not (lot.price or lot.terms))
        lot.holder = None

    def _bequeath(self, actor, lot):
        if lot.offer and lot.offer.by == actor:
            lot.offer = None
        if lot.holder == actor and lot.ends_at is None:
            lot.holder, lot.price, lot.terms = 0, None, None
        self._announce(lot)

    def events(self, kind):
        return [event for story in self.stories.values() for event in story.events(kind)]

    def records(self, kind):
        return [record for story in self.stories.values() for record in story.records(kind)]
