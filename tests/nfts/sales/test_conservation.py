"""Anyone does anything, in any order, and no wei or token goes astray."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

from django.db import transaction
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from apps.chain import audit as chain_audit
from apps.chain import sync
from apps.chain.calls import Call
from apps.chain.models import ZERO_ADDRESS as ZERO
from apps.nfts.sales import MarketEvent, Payment, audit
from tests.nfts.sales.market import ACCEPT, BURN_GAS, DAWN, ETH, HOUR, REENTER, REVERT

TOKENS = (1, 2)
tokens = st.sampled_from(TOKENS)
people = st.integers(0, 3)
# Whoever has the right to do it, mostly, or else the run would be all reverts.
impostors = st.sampled_from([None] * 8 + [0, 3])
amounts = st.sampled_from([1, 33, 101, 999_999_937, ETH + 7, 13 * ETH])
splits = st.sampled_from([[100], [33, 67], [1, 2, 90, 7]])
TERMS = "address,uint256,address,uint256"
SPLIT = "address[],uint8[]"

call_of = cache(Call.of)


def with_fee(amount):
    return amount * 103 // 100


class Trading(RuleBasedStateMachine):
    """The model knows only who owns what, and what each is worth: that changes in sales alone."""

    def __init__(self, market, seen):
        super().__init__()
        self.market, self.seen = market, seen
        self.snapshot, self.savepoint = market.node.call("evm_snapshot"), transaction.savepoint()
        self.people = [market.artist, market.ann, market.bob, market.awkward.address]
        self.everyone = [*self.people, market.beneficiary, market.stagehand]
        self.now, self.sold, self.splits = DAWN, set(), {}
        self.owner = dict.fromkeys(TOKENS, market.artist)
        self.wait(0)
        for who in self.people:
            self.send(who, market.series, "setApprovalForAll(address,bool)", market.bazaar, True)
        self.look()
        self.worth = self.true_worth()

    def send(self, who, to, signature, *arguments, value=0):
        call = Call.of(to, signature, *arguments, value_wei=value, purpose="")
        relayed = who == self.market.awkward.address
        sender, call = self.market.through_awkward(call) if relayed else (who, call)
        worked = self.market.send(sender, call)["status"]
        if worked and relayed and value:  # its ether comes from whoever works it
            self.worth.update({sender: -value, who: value})
        return worked

    def trade(self, who, signature, token, *rest, value=0):
        market = self.market
        return self.send(who, market.bazaar, signature, market.series, token, *rest, value=value)

    def look(self):
        """All that the contracts say, in one request."""
        market, asked = self.market, []

        def ask(to, signature, *arguments):
            data = call_of(to, signature, *arguments, purpose="").data
            asked.append(("eth_call", [{"to": to, "data": data}, "latest"]))

        for token in TOKENS:
            ask(market.series, "ownerOf(uint256)", token)
            for view in ("tokenCurrentOffers", "tokenSalePrices"):
                ask(market.bazaar, f"{view}(address,uint256,address)", market.series, token, ZERO)
            for view in ("tokenAuctions", "auctionBids"):
                ask(market.bazaar, f"{view}(address,uint256)", market.series, token)
        for who in [*self.everyone, market.bazaar]:
            ask(market.bazaar, "payments(address)", who)
            asked.append(("eth_getBalance", [who, "latest"]))
        answers = (
            each.get("result", "0x0") for each in market.w3.provider.make_batch_request(asked)
        )
        names = {int(who, 16): who for who in [*self.everyone, market.bazaar, ZERO]}

        def words():
            answer = next(answers)
            return [int(answer[at : at + 64], 16) for at in range(2, len(answer), 64)]

        self.tokens = {}
        for token in TOKENS:
            [holder], offer, price, auction, bid = (words() for _ in range(5))
            self.tokens[token] = SimpleNamespace(
                holder=names[holder],
                offerer=names[offer[0]],
                offer=offer[1],
                price=price[2],
                seller=names[auction[0]],
                started=auction[2] > 0,
                reserve=auction[5],
                bidder=names[bid[0]],
                bid=bid[2],
            )
        self.owed, self.balance = {}, {}
        for who in [*self.everyone, market.bazaar]:
            [self.owed[who]], [self.balance[who]] = words(), words()

    def true_worth(self):
        worth = Counter({who: self.balance[who] + self.owed[who] for who in self.everyone})
        for token in self.tokens.values():
            worth[token.offerer] += with_fee(token.offer)
            worth[token.bidder] += with_fee(token.bid)
        return worth

    def sell(self, token, buyer, amount, shares):
        resale = token in self.sold
        cut = amount * (10 if resale else 15) // 100
        self.worth[buyer] -= with_fee(amount)
        self.worth[self.market.beneficiary] += with_fee(amount) - amount
        self.worth[self.market.artist if resale else self.market.beneficiary] += cut
        parts = [(amount - cut) * share // 100 for share in shares]
        parts[0] += amount - cut - sum(parts)
        self.worth.update(dict(zip(self.payees(shares), parts, strict=True)))
        self.sold.add(token)
        self.owner[token] = buyer

    def payees(self, shares):
        return self.people[-len(shares) :]

    def or_impostor(self, who, impostor):
        return self.people[impostor or 0] if impostor is not None or who == ZERO else who

    @rule(seconds=st.sampled_from([1, 301, 2 * HOUR]))
    def wait(self, seconds):
        self.now += seconds
        self.market.node.call("evm_setNextBlockTimestamp", self.now)

    @rule(manner=st.sampled_from([REVERT, BURN_GAS, REENTER, ACCEPT]), token=tokens)
    def change_manner(self, manner, token):
        market = self.market
        again = call_of(
            ZERO, "cancelOffer(address,uint256,address)", market.series, token, ZERO, purpose=""
        )
        market.tell(market.awkward, "behave", manner, again.data)

    @rule(token=tokens, who=people, more=amounts)
    def offer(self, token, who, more):
        amount = self.tokens[token].offer * 11 // 10 + more - 1
        signature = f"offer({TERMS},bool)"
        self.trade(self.people[who], signature, token, ZERO, amount, False, value=with_fee(amount))

    @rule(token=tokens, impostor=impostors)
    def cancel_offer(self, token, impostor):
        who = self.or_impostor(self.tokens[token].offerer, impostor)
        self.trade(who, "cancelOffer(address,uint256,address)", token, ZERO)

    @rule(token=tokens, impostor=impostors, shares=splits)
    def accept_offer(self, token, impostor, shares):
        who, state = self.or_impostor(self.owner[token], impostor), self.tokens[token]
        terms = (ZERO, state.offer, self.payees(shares), shares)
        if self.trade(who, f"acceptOffer({TERMS},{SPLIT})", token, *terms):
            assert who == self.owner[token]
            self.sell(token, state.offerer, state.offer, shares)

    @rule(token=tokens, impostor=impostors, amount=amounts, shares=splits)
    def set_price(self, token, impostor, amount, shares):
        who = self.or_impostor(self.owner[token], impostor)
        terms = (ZERO, amount, ZERO, self.payees(shares), shares)
        if self.trade(who, f"setSalePrice({TERMS},address,{SPLIT})", token, *terms):
            self.splits["price", token] = (who, shares)

    @rule(token=tokens, who=people)
    def buy(self, token, who):
        price = self.tokens[token].price
        if self.trade(self.people[who], f"buy({TERMS})", token, ZERO, price, value=with_fee(price)):
            seller, shares = self.splits.pop(("price", token))
            assert seller == self.owner[token]
            self.sell(token, self.people[who], price, shares)

    @rule(token=tokens, impostor=impostors, reserve=amounts, shares=splits, lead=st.integers(0, 1))
    def open_auction(self, token, impostor, reserve, shares, lead):
        market, who = self.market, self.or_impostor(self.owner[token], impostor)
        kind = b"SCHEDULED_AUCTION" if lead else b"COLDIE_AUCTION"
        signature = (
            f"configureAuction(bytes32,address,uint256,uint256,address,uint256,uint256,{SPLIT})"
        )
        terms = (reserve, ZERO, HOUR, self.now + lead, self.payees(shares), shares)
        if self.send(who, market.bazaar, signature, kind, market.series, token, *terms):
            self.splits["auction", token] = (who, shares)

    @rule(token=tokens, bidders=st.lists(people, min_size=1, max_size=3), more=amounts)
    def bid(self, token, bidders, more):
        amount = self.tokens[token].bid
        for who in bidders:
            amount = max(self.tokens[token].reserve, amount * 11 // 10) + more - 1
            self.trade(
                self.people[who], f"bid({TERMS})", token, ZERO, amount, value=with_fee(amount)
            )

    @rule(token=tokens, impostor=impostors)
    def cancel_auction(self, token, impostor):
        who = self.or_impostor(self.owner[token], impostor)
        self.trade(who, "cancelAuction(address,uint256)", token)

    @rule(token=tokens, who=people)
    def settle(self, token, who):
        state = self.tokens[token]
        if self.trade(self.people[who], "settleAuction(address,uint256)", token) and state.bid:
            seller, shares = self.splits.pop(("auction", token))
            assert seller == self.owner[token]
            self.sell(token, state.bidder, state.bid, shares)

    @rule(token=tokens, impostor=impostors, to=st.sampled_from([1, 2, 3, 0, 1, 2, 3, None]))
    def give_or_burn(self, token, impostor, to):
        who, series = self.or_impostor(self.owner[token], impostor), self.market.series
        if to is None:
            receiver, worked = ZERO, self.send(who, series, "burn(uint256)", token)
        else:
            receiver = self.people[to]
            signature = "transferFrom(address,address,uint256)"
            worked = self.send(who, series, signature, who, receiver, token)
        if worked:
            assert who == self.owner[token]
            self.owner[token] = receiver

    @rule(who=people)
    def withdraw(self, who):
        payee = self.market.awkward.address
        self.send(self.people[who], self.market.bazaar, "withdrawPayments(address)", payee)

    @invariant()
    def every_wei_and_token_is_accounted_for(self):
        self.look()
        assert self.true_worth() == self.worth
        staked = sum(with_fee(each.offer) + with_fee(each.bid) for each in self.tokens.values())
        assert self.balance[self.market.bazaar] == staked + sum(self.owed.values())
        for token, state in self.tokens.items():
            assert (state.holder == self.market.bazaar) == state.started
            assert (state.seller if state.started else state.holder) == self.owner[token]

    def teardown(self):
        try:
            sync.sync()
            assert [*chain_audit.problems(), *audit.problems()] == []
            self.everyone_can_leave()
            sync.sync()
            self.seen.update(MarketEvent.objects.values_list("kind", flat=True))
            self.seen.update(Payment.objects.values_list("reason", flat=True))
            self.seen["kept"] += Payment.objects.filter(kept=True).count()
        finally:
            transaction.savepoint_rollback(self.savepoint)
            self.market.node.call("evm_revert", self.snapshot)

    def everyone_can_leave(self):
        self.wait(3 * HOUR)
        for token in TOKENS:
            self.settle(token, 0)
            self.cancel_offer(token, None)
        self.change_manner(ACCEPT, 1)
        self.withdraw(0)
        self.every_wei_and_token_is_accounted_for()
        assert self.balance[self.market.bazaar] == 0
        assert self.market.bazaar not in [token.holder for token in self.tokens.values()]


def test_the_contracts_conserve_every_wei_and_token(market):
    seen = Counter()
    run = settings(max_examples=10, stateful_step_count=60, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Trading(market, seen), settings=run)
    assert {*MarketEvent.SALES, "bid", "refund", "royalty", "kept"} <= (+seen).keys()
