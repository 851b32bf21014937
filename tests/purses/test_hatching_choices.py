import pytest

from apps.chain.models import USDC
from apps.common.errors import Refusal
from apps.golems.mind import Config
from apps.golems.mind.protocol.terms import micro
from apps.market import clock
from apps.purses import owner_actions
from apps.world.models import House
from tests.fixtures.household import words_of
from tests.portal.conftest import client_of
from tests.purses.helpers import OWNER, give, serve_out


def test_a_purse_keeps_the_choice_to_share_dreams_until_it_is_funded(market):
    purse = owner_actions.open_purse(
        owner=market.purse.owner, payout=OWNER, name="Wick", config=Config(), shares_dreams=True
    )
    give(USDC, purse.wallet.address, micro(Config().funding))
    serve_out(purse)

    assert (purse.golem.shared, market.purse.golem.shared) == ({"dreams"}, set())


def test_no_purse_opens_during_the_prologue(market):
    House.objects.update_or_create(id=1, defaults={"prologue_ends_at": clock.now() + 1})

    with pytest.raises(Refusal, match="first days are over"):
        owner_actions.open_purse(owner=market.purse.owner, payout=OWNER, name="A", config=Config())


def test_its_limits_are_shown_before_it_is_funded(market):
    """An heir may have them from a parent whose limits an API key loosened."""
    owner, config = market.purse.owner, Config(safety={"max_position_bps": 9_000})
    purse = owner_actions.open_purse(owner=owner, payout=OWNER, name="Wick", config=config)

    page = words_of(client_of(owner).get(purse.get_absolute_url()))
    assert "may keep 90% of its worth in ETH and ranges, buy 24 times a day and one hour" in page
