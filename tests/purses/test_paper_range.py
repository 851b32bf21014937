import pytest

from tests.purses.paper_range import Case, compare, worst_gap


@pytest.mark.usefixtures("purse")
@pytest.mark.parametrize(
    ("case", "crosses"),
    [
        (Case(share=0.25, reach=2, minutes=12, row_every=6), True),
        (Case(share=0.25, reach=0.5, minutes=4, row_every=2, round_trips=True), False),
    ],
    ids=["across its bounds", "round trips"],
)
def test_a_large_paper_range_agrees_with_uniswap(market, case, crosses):
    paper, chain, crossings = compare(market.node, market.pool, case)
    assert bool(crossings) == crosses
    assert min(chain.fees) > 0
    assert max(map(worst_gap, paper, chain)) < 0.001
