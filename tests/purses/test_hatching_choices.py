from apps.chain.models import USDC
from apps.golems.mind import Config
from apps.golems.mind.protocol.terms import micro
from apps.purses import owner_actions
from tests.purses.helpers import OWNER, give, serve_out


def test_a_purse_keeps_the_choice_to_share_dreams_until_it_is_funded(market):
    purse = owner_actions.open_purse(
        owner=market.purse.owner, payout=OWNER, name="Wick", config=Config(), shares_dreams=True
    )
    give(USDC, purse.wallet.address, micro(Config().funding))
    serve_out(purse)

    assert (purse.golem.shared, market.purse.golem.shared) == ({"dreams"}, set())
