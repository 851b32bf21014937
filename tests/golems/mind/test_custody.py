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
MOVES = st.one_of(
    st.fixed_dictionaries({"reason": st.just(reason), "gas_wei": WEI, **amounts})
    for reason, amounts in {
        "deposit": {"usdc": USDC, "weth": WEI, "ether": WEI},
        "withdrawal": {"usdc": USDC, "weth": WEI, "ether": WEI},
        "swap": {"usdc": USDC, "weth": WEI, "pool_fee": st.integers(0, DOLLAR)},
        "top_up": {"ether": WEI},
        "dues": {"usdc": USDC},
        "sale": {"ether": WEI, "token_id": st.just(1)},
    }.items()
)


@given(st.lists(MOVES, max_size=8))
def test_whatever_moves_the_books_hold_what_the_wallet_does_alive_or_dead(moves):
    story, held = Story(CANDLES, on_chain=True), Assets(50 * DOLLAR)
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
        assert mind.wallet_books(state).assets == held
    posted = Counter()
    for posting in (each for outcome in story.outcomes for each in outcome.postings):
        posted.update({posting.target: posting.amount, posting.source: -posting.amount})
    assert posted == Counter(mind.ledger_balances(story.state))
