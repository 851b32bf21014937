import pytest

from apps.voice import conversation
from tests.fixtures.household import _newborn, people  # noqa: F401

OFFERS = {
    "feed 12,50": "/feed 12.50",
    "feed $1,000": "/feed 1000",
    "feed 1 000": "/feed 1000",
    "feed you 2k": "/feed 2000",
    "feed you ten dollars": "/feed 10",
    "feed you twenty-five dollars": "/feed 25",
    "here is $5.": "/feed 5",
    "feed 2 meals of $30": "/feed 30",
    "feed": "/feed 10",
}
DOUBTS = {
    "feed you 20000": "from $1 to $10,000",
    "feed .50": "from $1 to $10,000",
    "feed 1.000": "could be either",
    "feed 5 eth": "how many dollars",
    "feed 10 or 20": "how many dollars",
    "feed 1,2,3": "how many dollars",
}


@pytest.mark.parametrize("said", [*OFFERS, *DOUBTS])
def test_it_offers_the_amount_that_was_said_or_none(people, said):  # noqa: F811
    exchange, _ = conversation.reply(people.golem, said)

    assert exchange.offer == OFFERS.get(said, "")
    assert DOUBTS.get(said, "Shall I take it?") in exchange.reply
