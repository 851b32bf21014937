"""A home is restored after another copy has lent and set ranges."""

import pytest

from apps.chain.models import MANAGER, VAULT
from apps.golems.mind.protocol.terms import DOLLAR
from apps.purses import owner_actions
from apps.purses.models import Purse
from tests.operations.recovery.test_restoring import (  # noqa: F401
    another_copy,
    open_purse,
    restore,
    work,
    world,
)
from tests.purses.conftest import FUNDING, _funded, _opted_in, _testnet, market, tick  # noqa: F401
from tests.purses.helpers import LANDLORD, OWNER, held_by, serve_out
from tests.purses.venues import (
    BOTH,
    assert_books_hold,
    close_range,
    lend,
    open_range,
    tokens_of,
    usdc_with_dues,
)

pytestmark = pytest.mark.usefixtures("_opted_in")


def test_its_loans_and_ranges_are_booked_and_a_range_with_no_plan_is_closed(world, settings):  # noqa: F811
    purse = world.purse
    assert open_range(purse, dollars=120) == ""
    with another_copy():
        assert (close_range(purse), lend(purse, 700)) == ("", "")
        assert open_range(purse, dollars=150, range_id=2) == ""
        shares, lent = purse.shares, purse.lent

    restore(settings)
    serve_out(purse)

    assert (purse.shares, purse.lent) == (shares, lent)
    assert list(purse.ranges.order_by("pk").values_list("number", "is_held")) == [
        (1, False),
        (None, False),
    ]
    assert usdc_with_dues(world) + lent == pytest.approx(FUNDING, abs=3)
    assert not purse.movements.filter(reason="undone").exclude(usdc=0, shares=0, positions=0)
    assert_books_hold(world.node, purse)


@pytest.mark.thorough
def test_a_purse_opened_since_is_found_and_its_venues_are_unwound(world, settings):  # noqa: F811
    with another_copy():
        wallet = open_purse(world.purse.owner, OWNER, 2_000, world.node)
        lost = Purse.objects.get(wallet__address=wallet)
        owner_actions.choose_venues(lost, BOTH)
        serve_out(lost)
        tick(lost)
        assert (open_range(lost), lend(lost, 1_000)) == ("", "")

    restore(settings)
    work()

    assert held_by(world.node, wallet) == (0, 0, 0)
    assert (tokens_of(wallet, VAULT), tokens_of(wallet, MANAGER)) == (0, 0)
    returned = sum(held_by(world.node, each).usdc for each in (OWNER, LANDLORD))
    assert returned == pytest.approx(2_000 * DOLLAR, abs=1)
    assert held_by(world.node, OWNER).weth > 0
