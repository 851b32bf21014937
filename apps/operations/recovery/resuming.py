"""What a restored home does before it signs anything else, on a chain that went on without it."""

from collections.abc import Callable

from apps.chain import fence, takeover
from apps.chain.rpc import endpoint
from apps.common import locks
from apps.common.errors import Refusal
from apps.operations.recovery import purse_books, searching, token_ids


def resume(say: Callable[[str], None]) -> None:
    """Does nothing in a home that was not restored. Safe to repeat."""
    if endpoint.is_dev() or not fence.restored_copy():
        return
    with locks.attempt("resuming") as is_ours:
        if not is_ours:
            raise Refusal("another process is taking over for this restored home")
        if copy := fence.restored_copy():
            say("This home was restored. Taking over on the chain, so that no other copy signs.")
            claim = takeover.claim(copy)
            last_block = claim.last_block or 0
            say(f"Reading what happened in blocks {claim.first_block:,} to {last_block:,}")
            token_ids.move_past_the_chain()
            purse_books.catch_up(claim, last_block)
            searching.begin(claim, last_block)
            fence.clear_restored()
