"""What a token's holder can do. Each gives the calls to send, or says why it cannot be.

The contract lets a price or a waiting auction lie dormant when a token leaves its seller, and
wake if the token comes back. So whatever replaces a listing, or parts with the token, first
takes the listing down.
"""

from collections.abc import Mapping

from apps.chain import bazaar_terms
from apps.chain.amounts import exact_eth
from apps.chain.calls import Call, read_address
from apps.chain.models import ZERO_ADDRESS
from apps.nfts.models import Standing
from apps.nfts.sales.buying import comment
from apps.nfts.sales.checks import check_amount, check_unburned, need
from apps.nfts.sales.sale_index import declining
from apps.nfts.sales.traders import Trader

ETHER = ANYONE = ZERO_ADDRESS
LONGEST_WAIT_DAYS = 365

# Who is paid, in whole per cent. None is the seller alone.
Payees = Mapping[str, int] | None


def set_price(by: Trader, token: Standing, price_wei: int, payees: Payees = None) -> list[Call]:
    _check_holds(by, token)
    check_amount(price_wei)
    signature = "setSalePrice(address,uint256,address,uint256,address,address[],uint8[])"
    arguments = (by.series, token.pk, ETHER, price_wei, ANYONE, *_split(by, payees))
    call = Call.of(by.bazaar, signature, *arguments, purpose="Set the price")
    return [*_approval(by), *_without_auction(by, token), call]


def remove_price(by: Trader, token: Standing) -> list[Call]:
    _check_holds(by, token)
    need(token.price_wei, "This token has no price.")
    return _without_price(by, token)


def accept_offer(by: Trader, token: Standing, amount_wei: int, payees: Payees = None) -> list[Call]:
    """`amount_wei` is the offer that the seller saw."""
    _check_offer(by, token, amount_wei)
    signature = "acceptOffer(address,uint256,address,uint256,address[],uint8[])"
    arguments = (by.series, token.pk, ETHER, amount_wei, *_split(by, payees))
    call = Call.of(by.bazaar, signature, *arguments, purpose="Accept the offer")
    return [*_approval(by), *_without_auction(by, token), call]


def decline_offer(by: Trader, token: Standing, amount_wei: int) -> list[Call]:
    """It moves no money: only the offerer can take that back."""
    _check_offer(by, token, amount_wei)
    need(not token.offer_declined, "This offer has been declined already.")
    calls = comment(by, token, declining(amount_wei))
    return [call._replace(purpose="Decline the offer") for call in calls]


def start_reserve_auction(
    by: Trader, token: Standing, reserve_wei: int, duration: int, payees: Payees = None
) -> list[Call]:
    """It runs for `duration` seconds from the first bid that meets the reserve."""
    check_amount(reserve_wei)
    return _auction(by, token, b"COLDIE_AUCTION", reserve_wei, duration, 0, payees)


def start_scheduled_auction(
    by: Trader,
    token: Standing,
    reserve_wei: int,
    duration: int,
    starts_at: int,
    payees: Payees = None,
) -> list[Call]:
    """The token goes into escrow at once. The reserve may be zero."""
    if reserve_wei:
        check_amount(reserve_wei)
    need(starts_at > by.now, "A scheduled auction must start in the future.")
    need(
        starts_at <= by.now + LONGEST_WAIT_DAYS * 86_400,
        f"A scheduled auction must start within {LONGEST_WAIT_DAYS} days.",
    )
    return _auction(by, token, b"SCHEDULED_AUCTION", reserve_wei, duration, starts_at, payees)


def cancel_auction(by: Trader, token: Standing) -> list[Call]:
    need(token.auction, "This token is not at auction.")
    need(by.address == token.seller, "Only the seller can cancel an auction.")
    unstarted = token.starts_at is None or by.now < token.starts_at
    need(unstarted, "An auction cannot be cancelled once it has started.")
    return _without_auction(by, token)


def unlist(by: Trader, token: Standing) -> list[Call]:
    """Take it off sale, whichever way it is listed."""
    return cancel_auction(by, token) if token.auction else remove_price(by, token)


def transfer(by: Trader, token: Standing, to: str) -> list[Call]:
    _check_holds(by, token)
    to = _receiver(by, to)
    need(to != by.address, "This token is yours already.")
    signature = "safeTransferFrom(address,address,uint256)"
    call = Call.of(by.series, signature, by.address, to, token.pk, purpose="Send the token")
    return [*_without_price(by, token), *_without_auction(by, token), call]


def burn(by: Trader, token: Standing) -> list[Call]:
    _check_holds(by, token)
    need(not (token.price_wei or token.auction), "A token cannot be burned while it is for sale.")
    return [Call.of(by.series, "burn(uint256)", token.pk, purpose="Burn the token")]


def pass_royalties(by: Trader, token: Standing, to: str) -> list[Call]:
    need(by.address == token.royalty_receiver, "This token's royalties are not yours.")
    signature = "passRoyalties(uint256,address)"
    return [Call.of(by.series, signature, token.pk, _receiver(by, to), purpose="Pass royalties on")]


def _auction(
    by: Trader,
    token: Standing,
    kind: bytes,
    reserve_wei: int,
    duration: int,
    starts_at: int,
    payees: Payees,
) -> list[Call]:
    _check_holds(by, token)
    longest = bazaar_terms.LONGEST_AUCTION_SECONDS
    need(0 < duration <= longest, f"An auction lasts from a second to {longest // 86_400} days.")
    signature = (
        "configureAuction(bytes32,address,uint256,uint256,address,uint256,uint256,"
        "address[],uint8[])"
    )
    arguments = (kind, by.series, token.pk, reserve_wei, ETHER, duration, starts_at)
    call = Call.of(
        by.bazaar, signature, *arguments, *_split(by, payees), purpose="Open the auction"
    )
    return [*_approval(by), *_without_price(by, token), *_without_auction(by, token), call]


def _check_holds(by: Trader, token: Standing) -> None:
    check_unburned(token)
    need(by.address == token.seller, "This token is not yours.")
    need(not token.in_escrow, "The Bazaar holds this token until its auction is over.")


def _check_offer(by: Trader, token: Standing, amount_wei: int) -> None:
    _check_holds(by, token)
    need(token.offer_wei, "There is no offer on this token.")
    need(token.offerer != by.address, "The offer is your own: cancel it instead.")
    need(amount_wei == token.offer_wei, f"The offer is now {exact_eth(token.offer_wei or 0)}.")


def _approval(by: Trader) -> list[Call]:
    if by.approved:
        return []
    purpose = "Let the Bazaar hand over what you sell"
    return [Call.of(by.series, "setApprovalForAll(address,bool)", by.bazaar, True, purpose=purpose)]


def _without_price(by: Trader, token: Standing) -> list[Call]:
    if not token.price_wei:
        return []
    signature = "removeSalePrice(address,uint256,address)"
    return [Call.of(by.bazaar, signature, by.series, token.pk, ANYONE, purpose="Remove the price")]


def _without_auction(by: Trader, token: Standing) -> list[Call]:
    if not token.auction:
        return []
    signature = "cancelAuction(address,uint256)"
    return [Call.of(by.bazaar, signature, by.series, token.pk, purpose="Cancel the auction")]


def _split(by: Trader, payees: Payees) -> tuple[list[str], list[int]]:
    shares = {by.address: 100} if payees is None else payees
    need(
        0 < len(shares) <= bazaar_terms.MOST_PAYEES,
        f"A sale has 1 to {bazaar_terms.MOST_PAYEES} payees.",
    )
    whole = sum(shares.values()) == 100 and min(shares.values()) > 0
    need(whole, "The payees' shares must each be above zero, and add up to 100.")
    return [_receiver(by, payee) for payee in shares], list(shares.values())


def _receiver(by: Trader, text: str) -> str:
    address = read_address(text)
    lost = address in (ZERO_ADDRESS, by.series, by.bazaar)
    need(not lost, "Whatever goes to that address is lost for good.")
    return address
