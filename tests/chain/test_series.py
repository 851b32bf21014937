import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from web3.exceptions import ContractLogicError

from apps.chain import contracts
from apps.chain.models import ZERO_ADDRESS
from tests.fixtures.chain import start_plain_anvil


@pytest.fixture(scope="module")
def node():
    node = start_plain_anvil("--prune-history")
    node.w3.middleware_onion.clear()
    yield node
    node.kill()


class Series:
    def __init__(self, node):
        self.w3 = node.w3
        self.operator, self.golem, self.collector, self.market = self.w3.eth.accounts[:4]
        data = contracts.encode_deployment("Series", "Name", "SYM", "data:,collection")
        address = self._send({"from": self.operator, "data": data})["contractAddress"]
        self.contract = self.w3.eth.contract(address, abi=contracts.factory("Series").abi)

    def _send(self, fields):
        fields |= {"gas": self.w3.eth.estimate_gas(fields)}
        sent = self.w3.eth.send_transaction(fields)
        return self.w3.eth.wait_for_transaction_receipt(sent, poll_latency=0.002)

    def do(self, sender, function, *arguments):
        """The events that it emitted or, if it reverts, the error's name."""
        data = contracts.encode_call("Series", function, *arguments)
        try:
            receipt = self._send({"from": sender, "to": self.contract.address, "data": data})
        except ContractLogicError as error:
            return contracts.explain_revert(error).partition("(")[0]
        return [contracts.decode_log("Series", log)["event"] for log in receipt["logs"]]

    def ask(self, function, *arguments):
        return self.contract.functions[function](*arguments).call()


@pytest.fixture
def series(node):
    series = Series(node)
    assert series.do(series.operator, "mint", 1, series.golem, 750, "ipfs://one") == [
        "Transfer",
        "Minted",
    ]
    return series


def test_a_token_is_its_creators_and_pays_it_royalties(series):
    assert series.ask("ownerOf", 1) == series.ask("tokenCreator", 1) == series.golem
    assert series.ask("tokenURI", 1) == "ipfs://one"
    series.do(series.golem, "transferFrom", series.golem, series.collector, 1)
    assert series.ask("royaltyInfo", 1, 10**18) == [series.golem, 75 * 10**15]
    assert series.ask("royaltyInfo", 2, 10**18) == [ZERO_ADDRESS, 0]


def test_it_declares_the_standards_that_marketplaces_ask_for(series):
    erc165, erc721, erc721_metadata = "0x01ffc9a7", "0x80ac58cd", "0x5b5e139f"
    for interface in (erc165, erc721, erc721_metadata, "0x2a55205a", "0x49064906"):
        assert series.ask("supportsInterface", interface)
    assert not series.ask("supportsInterface", "0xffffffff")
    assert series.ask("contractURI") == "data:,collection"
    assert series.do(series.golem, "setContractURI", "x") == "OwnableUnauthorizedAccount"
    assert series.do(series.operator, "setContractURI", "x") == ["ContractURIUpdated"]


def test_bad_mints_revert(series):
    operator, golem = series.operator, series.golem
    assert series.do(golem, "mint", 2, golem, 0, "u") == "OwnableUnauthorizedAccount"
    assert series.do(operator, "mint", 1, golem, 0, "u") == "SeriesIdUnavailable"
    assert series.do(operator, "mint", 0, golem, 0, "u") == "SeriesIdUnavailable"
    assert series.do(operator, "mint", 2, golem, 0, "") == "SeriesEmptyURI"
    assert series.do(operator, "mint", 2, golem, 5001, "u") == "SeriesRoyaltyTooLarge"
    assert series.do(operator, "mint", 2, ZERO_ADDRESS, 0, "u") == "ERC721InvalidReceiver"


def test_a_revision_is_announced_and_the_original_is_kept(series):
    series.do(series.golem, "transferFrom", series.golem, series.collector, 1)
    assert series.do(series.collector, "updateTokenMetadata", 1, "x") == "SeriesNotCreator"
    assert series.do(series.golem, "updateTokenMetadata", 1, "") == "SeriesEmptyURI"
    for reviser in (series.golem, series.operator):
        emitted = series.do(reviser, "updateTokenMetadata", 1, f"ipfs://{reviser}")
        assert emitted == ["Revised", "MetadataUpdate"]
        assert series.ask("tokenURI", 1) == f"ipfs://{reviser}"
    assert series.ask("mintedURI", 1) == "ipfs://one"


def test_only_the_holder_burns_and_the_id_is_spent_for_good(series):
    series.do(series.golem, "transferFrom", series.golem, series.collector, 1)
    series.do(series.collector, "setApprovalForAll", series.market, True)
    for other in (series.operator, series.golem, series.market):
        assert series.do(other, "burn", 1) == "SeriesNotHolder"
    assert series.do(series.collector, "burn", 1) == ["Transfer"]
    assert series.do(series.operator, "mint", 1, series.golem, 0, "u") == "SeriesIdUnavailable"
    assert series.do(series.golem, "updateTokenMetadata", 1, "u") == "ERC721NonexistentToken"


def test_royalties_pass_only_from_whoever_receives_them(series):
    refused = "SeriesNotRoyaltyReceiver"
    assert series.do(series.operator, "passRoyalties", 1, series.operator) == refused
    assert series.do(series.golem, "passRoyalties", 1, ZERO_ADDRESS) == "SeriesZeroRoyaltyReceiver"
    assert series.do(series.golem, "passRoyalties", 1, series.collector) == ["RoyaltiesPassed"]
    assert series.ask("royaltyInfo", 1, 10_000) == [series.collector, 750]
    assert series.do(series.golem, "passRoyalties", 1, series.golem) == refused
    assert series.ask("tokenCreator", 1) == series.golem


def test_any_run_of_mints_transfers_and_burns_conserves_tokens(node):
    ids, people = st.integers(1, 2), st.sampled_from(node.w3.eth.accounts[:2])

    class Tokens(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.series, self.holders = Series(node), {}

        def attempt(self, allowed, token_id, new_holder, *call):
            assert isinstance(self.series.do(*call), list) == allowed
            if allowed:
                self.holders[token_id] = new_holder

        @rule(sender=people, token_id=ids, creator=people)
        def mint(self, sender, token_id, creator):
            allowed = sender == self.series.operator and token_id not in self.holders
            self.attempt(allowed, token_id, creator, sender, "mint", token_id, creator, 0, "u")

        @rule(sender=people, token_id=ids, receiver=people)
        def transfer(self, sender, token_id, receiver):
            call = (sender, "transferFrom", sender, receiver, token_id)
            self.attempt(self.holders.get(token_id) == sender, token_id, receiver, *call)

        @rule(sender=people, token_id=ids)
        def burn(self, sender, token_id):
            allowed = self.holders.get(token_id) == sender
            self.attempt(allowed, token_id, None, sender, "burn", token_id)

        @invariant()
        def supply_is_what_people_hold(self):
            held = {token_id: holder for token_id, holder in self.holders.items() if holder}
            assert self.series.ask("totalSupply") == len(held)
            assert {token_id: self.series.ask("ownerOf", token_id) for token_id in held} == held

    run_state_machine_as_test(Tokens, settings=settings(max_examples=6, stateful_step_count=15))
