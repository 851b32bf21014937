"""The people of the fault run who have money at stake: purses' owners, and x402 buyers."""

import random
import threading
from collections import Counter
from contextlib import suppress
from itertools import combinations, product
from uuid import uuid4

import requests
from django.db import Error as DatabaseError
from django.db import connection
from django.urls import reverse
from eth_account import Account
from web3 import HTTPProvider, Web3
from web3.exceptions import Web3Exception
from x402 import x402ClientSync
from x402.http.clients import x402_requests
from x402.http.clients.requests import PaymentError
from x402.mechanisms.evm.exact import ExactEvmClientScheme

from apps.accounts.models import User
from apps.bazaar.collectors import wallet_linking
from apps.bazaar.collectors.wallets import address_of
from apps.chain import addresses, contracts, purse_switch, usdc
from apps.chain.calls import Call
from apps.chain.models import USDC, WETH, Chain
from apps.chain.rpc import endpoint
from apps.chain.sending import dispatch
from apps.common.errors import Refusal
from apps.golems.mind.protocol import intents
from apps.golems.mind.protocol.config_file import parse_config
from apps.golems.mind.protocol.terms import DOLLAR, Claim
from apps.golems.models import Golem, Intent
from apps.knowledge import listings
from apps.knowledge.models import Listing, Payment
from apps.nfts import sales
from apps.nfts.models import Standing
from apps.purses import books, owner_actions
from apps.purses.arrivals import TRANSFER_TOPIC
from apps.purses.models import Movement, Purse, Withdrawal
from apps.world.lessons import subject_of
from apps.world.models import LibraryEntry
from tests.fixtures.commons import belief
from tests.fixtures.member import Member, Refused

SETTINGS = "funding = 200\nstrategy.shadow_trades = 1\noneirography.enable_features = []"
PRICE, SALE_WEI = 250_000, 10**15
MOVEMENTS_IN_A_LIFE = 25
PASSING = (
    requests.RequestException,
    PaymentError,
    DatabaseError,
    Refused,
    Refusal,
    Web3Exception,
    ValueError,
)


class Busy(threading.Thread):
    """Runs `errands` until it is told to leave. As people do, it tries again after a failure."""

    PAUSE = 3

    def __init__(self):
        super().__init__()
        self.leaving = threading.Event()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        has_lasted = self.is_alive()
        self.leaving.set()
        self.join()
        assert has_lasted, f"the {type(self).__name__} stopped before the run's end"

    def run(self):
        while not self.leaving.wait(self.PAUSE):
            for errand in self.errands():
                with suppress(*PASSING):
                    errand()
                connection.close()


class Owners(Busy):
    """Each keeps one purse open: feeds it, draws on it, closes it, and opens the next.

    With `node`, they use wallets of their own, and send to the node behind the portal's back.
    """

    def __init__(self, portal, dice, node=None):
        super().__init__()
        self.node, self.dice, self.accounts = node, dice, {}
        purse_switch.enable()
        self.members = {name: Member(portal, name) for name in ("ira", "jon")}
        self.users = User.objects.in_bulk(self.members, field_name="username")
        for name in (*self.members, "stranger") if node else ():
            self.accounts[name] = account = Account.create()
            node.call("anvil_setBalance", account.address, hex(10**19))
            mint = "mint(address,uint256)", account.address, 10**19
            gift = Call.of(addresses.of(WETH), *mint, purpose="")
            dispatch.send(key=f"weth:{name}", wallet=Chain.current().operator, calls=[gift])
            usdc.faucet(key=f"usdc:{name}", to=account.address, amount=10**5 * DOLLAR)
            if name in self.users:
                wallet_linking.link(self.users[name], account.address)
        for user in () if node else self.users.values():
            usdc.faucet(key=f"usdc:{user}", to=address_of(user), amount=10**5 * DOLLAR)

    def errands(self):
        return [lambda name=name: self._tend(name) for name in self.members]

    def _tend(self, name):
        user = self.users[name]
        purse = user.purses.filter(closed_at=None).select_related("wallet").first()
        if purse is None:
            config = parse_config(SETTINGS)
            owner_actions.open_purse(
                owner=user, payout=address_of(user), name=name.title(), config=config
            )
            return
        self.members[name].get(purse.get_absolute_url())
        if purse.awaits_funding:
            if not purse.arrivals.exists():
                self._deposit(name, purse, 100 * DOLLAR)
        elif purse.movement_count >= MOVEMENTS_IN_A_LIFE and self._has_swapped(purse):
            self.members[name].post(reverse("purses:close", args=[purse.pk]))
        elif self.dice.random() < 0.4:
            acts = [self._withdraw, self._feed]
            self.dice.choice(acts + [self._dust, self._weth, self._sell_art] * bool(self.node))(
                name, purse
            )

    def _has_swapped(self, purse):
        return purse.movements.filter(reason="swap").exists()

    def _withdraw(self, name, purse):
        if not purse.withdrawals.filter(is_pending=True).exists():
            path = reverse("purses:withdraw", args=[purse.pk])
            self.members[name].post(path, amount="1.23", ticket=uuid4())

    def _feed(self, name, purse):
        self._deposit(name, purse, 2 * DOLLAR)

    def _deposit(self, name, purse, amount):
        if self.node:
            self._send(name, usdc.transfer(purse.wallet.address, amount))
        else:
            path = reverse("purses:fund", args=[purse.pk])
            self.members[name].post(path, amount=amount // DOLLAR, ticket=uuid4())

    def _dust(self, name, purse):
        self._send("stranger", usdc.transfer(purse.wallet.address, 1))

    def _weth(self, name, purse):
        """At real speed no signal comes in time. But a Golem sells WETH that it is sent."""
        transfer = "transfer(address,uint256)", purse.wallet.address, 10**15
        self._send(name, Call.of(addresses.of(WETH), *transfer, purpose=""))

    def _sell_art(self, name, purse):
        """Nor does a dream, so its Birth token is put on sale for it."""
        token = Standing.objects.filter(holder=purse.wallet.address).first()
        if token and token.price_wei:
            stranger = sales.trader(self.accounts["stranger"].address)
            self._send("stranger", *sales.buy(stranger, token, token.price_wei))
        elif token:
            act = intents.PutOnSale(
                key="planted", token_id=token.pk, sale="price", wei=SALE_WEI, seconds=0
            )
            fields = {"kind": act.kind, "payload": act.model_dump(mode="json")}
            Intent.objects.get_or_create(golem=purse.golem, key=act.key, defaults=fields)

    def _send(self, name, call):
        account, eth = self.accounts[name], self.node.w3.eth
        fields = {
            "to": call.to,
            "data": call.data,
            "value": call.value_wei,
            "gas": 400_000,
            "gasPrice": 2 * eth.gas_price,
            "chainId": eth.chain_id,
            "nonce": eth.get_transaction_count(account.address, "pending"),
        }
        eth.send_raw_transaction(account.sign_transaction(fields).raw_transaction)

    def work_done(self):
        moved = Counter(Movement.objects.values_list("reason", flat=True))
        wanted = ["deposit", "withdrawal", "swap", "dues", *["gift", "sale"] * bool(self.node)]
        return {f"purses' {reason} movements": moved[reason] for reason in wanted}

    def close_all(self):
        for purse in Purse.objects.all():
            owner_actions.close(purse)

    def are_repaid(self):
        """They keep looking, as owners would, since an emptied purse is otherwise read hourly."""
        for purse in Purse.objects.all():
            owner_actions.watch(purse)
        open_ = Purse.objects.exclude(emptied_at__isnull=False, usdc=0, weth=0, arrivals=None)
        living = Golem.objects.living().filter(wallet__is_purse=True)
        return not (open_.exists() or living.exists())

    def casualties(self):
        failed = Withdrawal.objects.exclude(trouble="").exclude(trouble__contains="the token says")
        return [
            f"{each}: {each.trouble}"
            for each in failed
            if each.trouble != "The purse no longer has the cash."
        ]


def refund_faults(balance_of, most_left_wei):
    """Each purse by the chain's own logs: it is empty, and paid nobody but those it should."""
    # The dev chain's anvil has shed its old blocks, which its published address still serves.
    eth = Web3(HTTPProvider(endpoint.published_url() if endpoint.is_dev() else endpoint.url())).eth
    dues_to, tokens = purse_switch.dues_address(), [addresses.of(USDC), addresses.of(WETH)]
    logs = eth.get_logs({"address": tokens, "fromBlock": 0, "topics": [TRANSFER_TOPIC.to_0x_hex()]})
    flows = Counter()
    for log in logs:
        source, target = (Web3.to_checksum_address(each[-20:]) for each in log["topics"][1:])
        flows[log["address"], source, target] += int.from_bytes(log["data"])
    lookup = "getPool(address,address,uint24)", *tokens, 500
    pool = contracts.read_address(addresses.of("UniswapV3Factory"), *lookup)
    for purse in Purse.objects.select_related("wallet"):
        own, moved = purse.wallet.address, list(purse.movements.all())
        for token in tokens:
            came = sum(n for (of, _, to), n in flows.items() if (of, to) == (token, own))
            went = sum(flows[token, own, to] for to in {purse.payout, dues_to, pool})
            if came != went:
                yield f"purse {purse.pk} took in {came} of {token}, and paid out {went}"
        for reason, to in (("dues", dues_to), ("withdrawal", purse.payout)):
            booked = -sum(each.usdc for each in moved if each.reason == reason)
            if booked != flows[tokens[0], own, to]:
                yield f"purse {purse.pk} booked {booked} as {reason}, and the chain differs"
        if books.balances(purse) != (0, 0):
            yield f"purse {purse.pk} ends with {books.balances(purse)}"
        if (left := balance_of(own)) > most_left_wei:
            yield f"purse {purse.pk} still holds {left} wei"


class Buyers(Busy):
    """A program with the x402 SDK buys each listing, and asks again until it has the entry."""

    PAUSE = 2

    def __init__(self, portal, seller):
        super().__init__()
        self.portal, self.seller, self.got = portal, seller, set()
        self.account = Account.from_key(random.Random(0).randbytes(32))
        usdc.faucet(key="usdc:buyer", to=self.account.address, amount=1000 * DOLLAR)
        client = x402ClientSync().register("eip155:*", ExactEvmClientScheme(self.account))
        self.session = x402_requests(client.set_spend_controls(False))
        cues = combinations(("america", "asia", "slide", "low", "high", "storm"), 2)
        effects = product(cues, ("wilder", "calmer", "rise", "fall"), range(1, 25))
        self.claims = (Claim(*each) for each in effects)

    def errands(self):
        return [self._buy]

    def _buy(self):
        mine = Listing.objects.filter(seller=self.seller)
        listing = mine.exclude(pk__in=self.got).first() or self._list_another()
        if listing:
            url = self.portal.url + reverse("knowledge:entry-json", args=[listing.pk])
            if self.session.get(url, timeout=60).ok:
                self.got.add(listing.pk)

    def _list_another(self):
        """A belief takes days to earn, so these are made up."""
        author = self.seller.golems.first()
        if author is None:
            return None
        entry = belief(author, claim := next(self.claims))
        stocked = LibraryEntry.objects.create(
            owner=self.seller,
            type=entry.type,
            subject=subject_of(claim, None),
            data=entry.model_dump(mode="json"),
            claim=claim,
            author=author,
            confidence=entry.confidence,
            source=LibraryEntry.Source.LIFE,
            generation=0,
            used_at=0,
        )
        return listings.offer(stocked, price=PRICE, pay_to=address_of(self.seller))

    def is_paying(self):
        with suppress(DatabaseError):
            return Payment.objects.filter(payer=self.account.address).exclude(due_at=None).exists()
        connection.close()
        return False

    def faults(self):
        paid = Payment.objects.paid().filter(payer=self.account.address)
        spent = 1000 * DOLLAR - usdc.balance_of(self.account.address)
        if spent != PRICE * len(set(paid.values_list("listing", flat=True))):
            yield f"the x402 buyer spent {spent} on {paid.count()} entries"
        if unpaid := self.got - set(paid.values_list("listing", flat=True)):
            yield f"listings {unpaid} were handed over unpaid"
