"""What `bardo chain check` looks at. It signs nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from web3 import Web3
from web3.exceptions import ContractLogicError

from apps.chain import addresses, contracts, guards, practice_market, purse_switch, uniswap
from apps.chain.amounts import in_eth
from apps.chain.indexing import confirmations, log_index
from apps.chain.models import (
    BAZAAR,
    FACTORY,
    MANAGER,
    QUOTER,
    ROUTER,
    SERIES,
    USDC,
    VAULT,
    WETH,
    Chain,
)
from apps.chain.rpc import access, log_queries
from apps.chain.sending import fees, gas_budget
from apps.chain.vault import Vault
from apps.common.errors import Refusal
from apps.market import history

# Some ten mints.
LEAST_GAS = 3_000_000
TRIAL_BLOCKS = 200
TRIAL_SWAP = 100 * 10**6


class Finding(NamedTuple):
    name: str
    ok: bool
    detail: str


def findings() -> Iterator[Finding]:
    """Money is looked at only in a portal that has some."""
    yield (first := _look("node", _node))
    if not first.ok:
        return
    checks: dict[str, Callable[[Web3], str]] = {
        "logs": _logs,
        "operator": _operator,
        "signing": _signing,
        "series": partial(_contract, SERIES),
        "bazaar": partial(_contract, BAZAAR),
    }
    if addresses.find(USDC):
        checks |= {"guards": _guards, "usdc": partial(_token, USDC, 6)}
    if addresses.find(FACTORY):
        checks |= {
            "weth": partial(_token, WETH, 18),
            "router": partial(_periphery, ROUTER),
            "quoter": partial(_periphery, QUOTER),
            "pool": _pool,
            "dues": lambda _: f"paid to {purse_switch.dues_address()}",
        }
    if addresses.find(VAULT):
        checks["vault"] = _vault
    if addresses.find(MANAGER):
        checks["ranges"] = _manager
    yield from (_look(name, check) for name, check in checks.items())


def _look(name: str, check: Callable[[Web3], str]) -> Finding:
    try:
        with access.ready() as w3:
            return Finding(name, True, check(w3))
    except Refusal as refusal:
        return Finding(name, False, str(refusal))
    except ContractLogicError:
        return Finding(name, False, "the contract at that address is of some other kind")


def _node(w3: Web3) -> str:
    if w3.eth.syncing:
        raise Refusal("the node is still syncing")
    depth = confirmations.depth()
    return f"{Chain.current()} is at block {w3.eth.block_number}, and money counts at depth {depth}"


def _logs(w3: Web3) -> str:
    head = w3.eth.block_number
    first = max(Chain.current().first_block, head - TRIAL_BLOCKS + 1)
    found = len(log_index.read(w3, first, head))
    return f"read {found} of ours in blocks {first} to {head}, up to {log_queries.span()} at a time"


def _operator(w3: Web3) -> str:
    operator = Chain.current().operator
    balance_wei = w3.eth.get_balance(Web3.to_checksum_address(operator.address))
    if balance_wei < (needed_wei := fees.most_wei(w3, LEAST_GAS)):
        raise gas_budget.shortfall(operator, balance_wei, needed_wei)
    return f"{operator} holds {in_eth(balance_wei)}"


def _signing(w3: Web3) -> str:
    guards.check_signing()
    return "is allowed"


def _guards(w3: Web3) -> str:
    if found := list(guards.objections()):
        raise Refusal(f"real money is refused: {'; '.join(found)}")
    return "have no objection"


def _contract(name: str, w3: Web3) -> str:
    address = addresses.of(name)
    if not w3.eth.get_code(Web3.to_checksum_address(address)):
        raise Refusal(f"this chain has no contract at {address}")
    return address


def _token(name: str, decimals: int, w3: Web3) -> str:
    address = _contract(name, w3)
    if (found := contracts.read_number(address, "decimals()")) != decimals:
        raise Refusal(f"the token at {address} has {found} decimals, and should have {decimals}")
    return address if addresses.given(name) else f"{address}, a practice token"


def _periphery(name: str, w3: Web3) -> str:
    address = _contract(name, w3)
    if (factory := contracts.read_address(address, "factory()")) != addresses.of(FACTORY):
        raise Refusal(f"{address} belongs to another factory, {factory}")
    if name == ROUTER:
        swap = uniswap.Pool.find().swap(address, 0, to=address, least=0, deadline=0)
        if bytes.fromhex(swap.data[2:10]) not in bytes(
            w3.eth.get_code(Web3.to_checksum_address(address))
        ):
            raise Refusal(f"{address} is not a SwapRouter: SwapRouter02 will not do")
    return address


def _vault(w3: Web3) -> str:
    vault = Vault(_contract(VAULT, w3))
    vault.check_asset(addresses.of(USDC))
    if not vault.room_for(Chain.current().operator.address):
        raise Refusal(f"{vault.address} takes no deposits: it is full or paused")
    worth = vault.proceeds_of(vault.shares_for(TRIAL_SWAP))
    return f"{vault.address} holds USDC, and would give back ${worth / 10**6:,.2f} of $100"


def _manager(w3: Web3) -> str:
    address = _periphery(MANAGER, w3)
    # The router and the quoter know their factory too, but only this has NFTs.
    contracts.read_number(address, "totalSupply()")
    return address


def _pool(w3: Web3) -> str:
    pool, candle = uniswap.Pool.find(), history.latest()
    price = pool.price()
    wei = pool.quote(pool.usdc, TRIAL_SWAP)
    said = f"{pool.address} prices ETH at ${price:,.2f}, and gives {in_eth(wei)} for $100"
    if practice_market.is_practice():
        return f"{said}; it is brought to the feed's price before each swap"
    if candle is None:
        raise Refusal(f"{said}, but there is no feed to check that against yet")
    uniswap.check_price(price, candle.close)
    return f"{said}; the feed says ${candle.close:,.2f}"
