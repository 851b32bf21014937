"""A Bazaar on the dev chain, ours or SuperRare's, and people who trade on it."""

from functools import cache
from pathlib import Path

from django.utils import timezone

from apps.chain import contracts, sync
from apps.chain.calls import Call
from apps.chain.models import BAZAAR, SERIES, Chain, Deployment
from apps.chain.rpc import access
from apps.market.models import WorldClock
from apps.nfts import sales
from apps.nfts.sales import audit
from tools.assets.contracts import compile_folder

ETH = 10**18
HOUR = 3600
DAWN = 1_700_000_000
ACCEPT, REVERT, BURN_GAS, REENTER = range(4)


@cache
def helpers():
    return compile_folder(Path(__file__).parent)


class Market:
    """Its people are anvil's own accounts: strangers to the portal, who pay nothing for gas."""

    def __init__(self, node):
        self.node, self.w3 = node, node.w3
        self.w3.middleware_onion.clear()
        self.artist, self.ann, self.bob, self.cat, self.stagehand = self.w3.eth.accounts[:5]
        self.beneficiary = Chain.current().operator.address
        self.series = contracts.address_of(SERIES)
        self.bazaar = self.payments = contracts.address_of(BAZAAR)
        WorldClock.objects.update_or_create(
            id=1, defaults={"now": DAWN, "paced_at": timezone.now()}
        )

    def send(self, sender, call):
        """Its receipt, whether it worked or reverted."""
        free = {"gas": hex(9_000_000), "gasPrice": "0x0"}
        fields = {name: value for name, value in call.for_wallet(sender).items() if value}
        sent = self.node.call("eth_sendTransaction", fields | free)
        return self.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.001)

    def must(self, sender, call):
        receipt = self.send(sender, call)
        assert receipt["status"], f"{call.purpose} reverted"
        return receipt

    def deploy(self, artifact, *arguments):
        contract = self.w3.eth.contract(abi=artifact["abi"], bytecode=artifact["bytecode"])
        data = contract.constructor(*arguments).data_in_transaction
        address = self.must(self.stagehand, Call("", data))["contractAddress"]
        return contract(address)

    def tell(self, contract, function, *arguments):
        call = Call(contract.address, contract.encode_abi(function, arguments), 0, function)
        self.must(self.stagehand, call)

    def use_superrare(self, real):
        """Stand up the published bytecode, and point the portal at it."""
        first = self.deploy(real["MarketplaceSettingsV1"])
        third = self.deploy(real["MarketplaceSettingsV3"], self.stagehand, first.address)
        names = ["SuperRareMarketplace", "SuperRareAuctionHouse", "SpaceOperatorRegistry"]
        parts = [
            self.deploy(real[n]).address for n in [*names, "ApprovedTokenRegistry", "Payments"]
        ]
        bazaar = self.deploy(real["SuperRareBazaar"])
        outside = self.deploy(helpers()["Registries"]).address
        self.tell(
            bazaar, "initialize", third.address, outside, outside, *parts, outside, self.beneficiary
        )
        self.tell(third, "grantMarketplaceAccess", bazaar.address)
        self.tell(first, "grantMarketplaceAccess", third.address)
        sync.sync()  # past its events of ownership, which ours does not have
        self.bazaar, self.payments = bazaar.address, parts[-1]
        Deployment.objects.filter(name=BAZAAR).update(address=bazaar.address)

    def wait(self, seconds):
        """World time passes, and no block is mined."""
        WorldClock.objects.update(now=sales.now() + seconds)
        with access.ready():
            pass

    def calls(self, who, act, *arguments, token=1):
        return act(sales.trader(who), sales.standing_of(token), *arguments)

    def do(self, who, act, *arguments, token=1, relay=None):
        """Send what the client gives, and check the rows against the contract."""
        for call in self.calls(who, act, *arguments, token=token):
            self.must(*(relay(call) if relay else (who, call)))
        sync.sync()
        standing = sales.standing_of(token)
        problems = list(audit.listing_problems([standing], "latest"))
        assert not problems, problems
        return standing

    def balances(self, *addresses):
        return [self.w3.eth.get_balance(address) for address in addresses]

    def owed(self, address):
        call = Call.of(self.payments, "payments(address)", address, purpose="")
        return int.from_bytes(self.w3.eth.call({"to": call.to, "data": call.data}))

    def through_awkward(self, call):
        """The sender and the call that make the awkward wallet send this."""
        data = self.awkward.encode_abi("relay", [call.to, call.data])
        return self.stagehand, call._replace(to=self.awkward.address, data=data)
