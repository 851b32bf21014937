from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from apps.golems import mind
from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.money import Assets
from apps.golems.mind.protocol.terms import DOLLAR
from apps.golems.mind.trading import custody
from tests.golems.mind.lives import SPRING, Story, real

CANDLES = real(SPRING, 0.1)[-300:]
FUNDING = letters.Moved(number=1, reason="deposit", usdc=50 * DOLLAR)
USDC, WEI = st.integers(-30 * DOLLAR, 30 * DOLLAR), st.integers(-(10**16), 10**16)
LENT = st.integers(0, 30 * DOLLAR)
RANGES = st.builds(
    letters.RangeHeld,
    range_id=st.integers(-1, 1),
    lower=st.just(3_000.0),
    upper=st.just(4_000.0),
    liquidity=st.sampled_from([0.0, 0.5, 2.0]),
    fee_usdc=st.integers(0, DOLLAR),
    fee_weth=st.integers(0, 10**14),
)
MOVES = st.one_of(
    st.fixed_dictionaries({"reason": st.just(reason), "gas_wei": WEI, **amounts})
    for reason, amounts in {
        "deposit": {"usdc": USDC, "weth": WEI, "ether": WEI},
        "withdrawal": {"usdc": USDC, "weth": WEI, "ether": WEI},
        "undone": {"lent": st.none() | LENT, "range": st.none() | RANGES},
        "vault": {"usdc": USDC, "lent": LENT},
        "range": {"usdc": USDC, "weth": WEI, "range": RANGES},
        "swap": {"usdc": USDC, "weth": WEI, "pool_fee": st.integers(0, DOLLAR)},
        "top_up": {"ether": WEI},
        "dues": {"usdc": USDC},
        "sale": {"ether": WEI, "token_id": st.just(1)},
    }.items()
)


@given(st.lists(MOVES, max_size=8))
def test_whatever_moves_the_books_hold_what_the_wallet_does_alive_or_dead(moves):
    story, held = Story(CANDLES, on_chain=True), Assets(50 * DOLLAR)
    lent, ranges = 0, {}
    story.send(FUNDING, letters.Feed(amount=DOLLAR))
    for number, fields in enumerate(moves, 2):
        moved, state = letters.Moved(number=number, **fields), story.state
        if state.alive:
            story.send(moved, moved)
        else:
            story.outcomes.append(mind.Outcome(state.tick, state.seen_until))
            custody.book(state, story.outcomes[-1], state.custody, moved)
        change = moved.usdc, moved.weth, moved.ether - moved.gas_wei
        held = Assets(*map(sum, zip(held, change, strict=True)))
        lent = lent if moved.lent is None else moved.lent
        ranges |= {moved.range.range_id: moved.range.liquidity} if moved.range else {}
        books = mind.wallet_books(state)
        assert (books.assets, books.lent) == (held, lent)
        assert books.ranges == {key: size for key, size in ranges.items() if size}
    posted = Counter()
    for posting in (each for outcome in story.outcomes for each in outcome.postings):
        posted.update({posting.target: posting.amount, posting.source: -posting.amount})
    assert posted == Counter(mind.ledger_balances(story.state))


def test_what_is_lent_pays_for_gas_and_the_operator_gives_none():
    story = Story(CANDLES, on_chain=True)
    story.send(FUNDING)
    cash = story.state.purse.balance()
    story.send(
        letters.Moved(number=2, reason="vault", usdc=-cash, lent=cash),
        letters.Moved(number=3, reason="top_up", ether=10**15),
    )
    assert story.state.custody.gas_bought == story.state.purse.balance("ether") > DOLLAR
