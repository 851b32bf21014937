"""The stored logs of our contracts, and the holdings that they come to."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from web3 import Web3
from web3.types import LogReceipt

from apps.chain import contracts
from apps.chain.models import SERIES, Deployment, Holding, Log
from apps.chain.rpc import log_queries, node
from apps.chain.rpc.endpoint import NodeDown

LARGEST_TOKEN_ID = 2**63 - 1


def read(w3: Web3, first: int, last: int) -> list[Log]:
    """Our contracts' logs in these blocks, in order and unsaved."""
    ours = list(_deployments())
    return decode(log_queries.fetch(w3, ours, first, last)) if ours else []


def read_block(w3: Web3, block_hash: Any) -> list[Log]:
    """Asked by its hash, a node that lacks a block must say so (EIP-234)."""
    ours: list[Any] = list(_deployments())
    return decode(w3.eth.get_logs({"address": ours, "blockHash": block_hash}))


def decode(raws: Iterable[LogReceipt]) -> list[Log]:
    """Those that are our contracts', unsaved."""
    deployments, header_of, logs = _deployments(), cache(node.header), []
    series = next((each.address for each in deployments.values() if each.name == SERIES), "")
    for raw in raws:
        if contract := deployments.get(raw["address"]):
            header = header_of(raw["blockNumber"])
            if header is None or header.hash != raw["blockHash"].to_0x_hex():
                raise NodeDown(f"block {raw['blockNumber']} changed while it was being read")
            logs.append(_decode(contract, raw, header.time, series))
    return logs


def sum_up(logs: Iterable[Log]) -> dict[int, Holding]:
    """The holdings, unsaved, that a token's whole history comes to."""
    holdings: dict[int, Holding] = {}
    for log in logs:
        if log.contract.name != SERIES or log.token_id is None:
            continue
        holding = holdings.setdefault(log.token_id, Holding(token_id=log.token_id))
        match log.name:
            case "Transfer":
                holding.holder = log.arguments["to"]
            case "Minted":
                holding.creator = log.arguments["creator"]
                holding.minted_uri = holding.uri = log.arguments["uri"]
            case "Revised":
                holding.uri = log.arguments["uri"]
    return holdings


def add(logs: list[Log]) -> None:
    """Call this, and the two below, in a transaction that has locked the Chain row."""
    Log.objects.bulk_create(logs)
    _refresh(logs)


def remove_after(block_number: int) -> None:
    later = Log.objects.filter(block_number__gt=block_number)
    lost = list(later)
    later.delete()
    _refresh(lost)


def correct(true_logs: list[Log], false_logs: Iterable[Log] = ()) -> int:
    """Store what is missing or different, and drop `false_logs`. Returns how many that was."""
    stored = Log.objects.filter(block_number__in={log.block_number for log in true_logs})
    known = {log.place: _content(log) for log in stored}
    new = [log for log in true_logs if known.get(log.place) != _content(log)]
    places = {log.place for log in (*new, *false_logs)}
    if places:
        # Readers follow the Bazaar's rows by id, so all that came later is stored anew.
        first = min(places)[0]
        later = Log.objects.filter(block_number__gte=first).select_related("contract")
        kept = [log for log in later if log.place not in places]
        remove_after(first - 1)
        for log in kept:
            log.pk = None
        add(sorted([*kept, *new], key=lambda log: log.place))
    return len(places)


def _content(log: Log) -> tuple[Any, ...]:
    return log.transaction_hash, log.contract_id, log.name, log.time, log.token_id, log.arguments


def _deployments() -> dict[str, Deployment]:
    return {each.address: each for each in Deployment.objects.filter(name__in=contracts.NAMES)}


def _decode(contract: Deployment, raw: LogReceipt, time: int, series: str) -> Log:
    event = contracts.decode_log(contract.name, raw)
    arguments = {name: _storable(value) for name, value in event["args"].items()}
    token_id = arguments.get("tokenId", arguments.get("_tokenId"))
    if arguments.get("_originContract", arguments.get("_contractAddress", series)) != series:
        token_id = None  # of some other collection
    return Log(
        block_number=raw["blockNumber"],
        position=raw["logIndex"],
        time=time,
        transaction_hash=raw["transactionHash"].to_0x_hex(),
        contract=contract,
        name=event["event"],
        token_id=token_id if token_id and token_id <= LARGEST_TOKEN_ID else None,
        arguments=arguments,
    )


def _storable(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.hex()
    # PostgreSQL refuses a NUL in text, and one bad log would stop the index for good.
    return value.replace("\0", "\ufffd") if isinstance(value, str) else value


def _refresh(changed: list[Log]) -> None:
    token_ids = {log.token_id for log in changed if log.token_id}
    history = Log.objects.filter(token_id__in=token_ids).select_related("contract")
    Holding.objects.filter(token_id__in=token_ids).delete()
    Holding.objects.bulk_create(sum_up(history).values())
    for reader in settings.CHAIN_LOG_READERS:
        import_string(reader)(changed)
