"""The owners and the collector of the fault run. They read the database, and act by the forms."""

from unittest.mock import patch
from uuid import uuid4

from django.db import transaction
from django.urls import reverse

from apps.accounts.models import User
from apps.bazaar.collectors.wallets import address_of
from apps.chain.models import Dispatch, Transaction
from apps.golems import decisions, hatching, quarantine, stored_records
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.records import Decision
from apps.golems.mind.protocol.terms import HOUR
from apps.golems.models import Golem, InboxLetter, Intent
from apps.knowledge.models import Listing, Payment
from apps.market import clock
from apps.nfts import sales
from apps.nfts.models import Standing, Token
from apps.operations import audit
from apps.portal.layout.fields import typed_eth
from apps.world.models import LibraryEntry
from tests.bench.fault_money import Busy
from tests.fixtures.member import Member
from tests.fixtures.portal import wait_until

# It thinks more than it can afford, so it sinks within days, and comes to regret its dreams.
BROODER = """
funding = 25
heartbeat = {base_deliberation_threshold = 0.1, base_interval_seconds = 30}
dreams.autonomous_threshold = 0.3
safety.max_daily_spend_usd = 20
oneirography.enable_features = ["dream_journal", "self_appraisal", "death_mask"]
oneirography.self_appraisal.allow_burns = true
succession.auto = true
"""
DEALER = """
funding = 200
heartbeat.base_interval_seconds = 120
oneirography.self_appraisal.allow_bids = true
"""
# A life follows from its wallet's key. With this one, the brooder regrets within two days or so.
CAST = {"ash": (4, BROODER), "flint": (101, DEALER)}
RESALE_WEI = 10**15


class People(Busy):
    def __init__(self, portal):
        super().__init__()
        self.members = {name: Member(portal, name) for name in (*CAST, "collector")}
        self.users = User.objects.in_bulk(self.members, field_name="username")
        self.addresses = {name: address_of(user) for name, user in self.users.items()}
        self.collector = self.members["collector"]
        with transaction.atomic():
            for name, (key, settings) in CAST.items():
                with patch(
                    "apps.chain.wallets.secrets.token_bytes", lambda n, k=key: bytes([k]) * n
                ):
                    config = parse_config(settings)
                    hatching.hatch(name=name.title(), owner=self.users[name], config=config)

    def errands(self):
        return self._approve_burns, self._collect, self._sell_knowledge, self._buy_it

    def _golems(self):
        return Golem.objects.living().filter(owner__in=self.users.values()).select_related("owner")

    def _listings(self):
        return Listing.objects.filter(seller__in=self.users.values())

    def _approve_burns(self):
        for golem in self._golems():
            for asked in stored_records.newest(golem.pk, Decision, action="burn", status="pending"):
                if not decisions.is_answered(golem, asked.id):
                    path = reverse("decisions:decide", args=[golem.pk, asked.id])
                    self.members[golem.owner.username].post(path, answer="approve")

    def _collect(self):
        """Buys the dealer's dreams and prices them, so that it bids to have them back."""
        own = self.addresses["collector"]
        dreams = Standing.objects.filter(token__golem__owner=self.users["flint"])
        for token in dreams.filter(token__occasion="dream"):
            stage, is_mine = token.stage(sales.now()), token.seller == own
            if is_mine and token.offer_wei:
                self._deal("accept", token, token.offer_wei)
            elif is_mine and stage == "held":
                self._deal("sell", token, RESALE_WEI, way="price", hours=24, wait=1)
            elif not is_mine and stage == "priced":
                self._deal("buy", token, token.price_wei)
            elif not is_mine and stage in ("reserve", "running") and token.bidder != own:
                self._deal("bid", token, token.least_bid_wei)

    def _deal(self, name, token, wei, **fields):
        path = reverse("bazaar:deal", args=[token.pk, name])
        self.collector.post(path, amount=typed_eth(wei), ticket=uuid4(), **fields)

    def _sell_knowledge(self):
        """One entry at a time, and at most one in six world hours."""
        unsold = self._listings().exclude(payments__state=Payment.State.PAID)
        eldest = Golem.objects.earliest("born_at")
        allowed = (clock.now() - eldest.born_at) // (6 * HOUR)
        if unsold.exists() or self._listings().count() > allowed:
            return
        entries = LibraryEntry.objects.filter(listing=None, owner__in=self.users.values()).exclude(
            author=None
        )
        if entry := entries.select_related("owner").first():
            name = entry.owner.username
            path = reverse("knowledge:sell", args=[entry.pk])
            self.members[name].post(path, price="0.25", pay_to=self.addresses[name])
            return
        for golem in self._golems():
            self.members[golem.owner.username].post(reverse("library:deposit"), golem=golem.pk)

    def _buy_it(self):
        for listing in self._listings().exclude(payments__in=Payment.objects.standing()):
            self.collector.get(listing.get_absolute_url())  # which asks for practice USDC
            path = reverse("knowledge:buy", args=[listing.pk])
            self.collector.post(path, wallet=self.addresses["collector"], price=listing.price)

    def work_done(self):
        return audit.work_done()


def let_work_finish():
    """Whatever a fault has left stuck stays in flight for ever, and so fails here."""
    clock.pause()
    in_flight = (
        Intent.objects.awaited(),
        Token.objects.unfinished(),
        Dispatch.objects.filter(state=Dispatch.State.PENDING),
        Transaction.objects.filter(state__in=Transaction.OPEN),
        Payment.objects.exclude(due_at=None),
    )
    wait_until(lambda: not any(rows.exists() for rows in in_flight), 600)


def casualties():
    """A fault may delay work. The audit would not mind if it had failed cleanly, but we do."""
    failed = InboxLetter.objects.filter(kind__in=["mint_failed", "act_failed"])
    return [
        *(f"{row}: {row.data['reason']}" for row in failed if _is_our_fault(row)),
        *(f"{each} was set aside: {each.trouble}" for each in quarantine.those_set_aside()),
    ]


def _is_our_fault(letter):
    """The Bazaar or the pool may fairly refuse an act, as when the collector was first."""
    words = ("unexpected", "Internal error", "send it some")
    return letter.kind == "mint_failed" or any(each in letter.data["reason"] for each in words)
