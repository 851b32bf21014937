from statistics import fmean

import pytest

from apps.golems import mind
from apps.golems.mind.art import painting, selling
from apps.golems.mind.protocol import letters, titles
from apps.golems.mind.protocol.intents import INTENT
from apps.golems.mind.protocol.money import worth
from apps.golems.mind.protocol.terms import DAY, EMOTIONS, HOUR, Pad, micro
from apps.golems.mind.protocol.token_view import TokenView
from tests.golems.mind.artists import HELD, TOKEN, at_auction, carry_out, painter, see, wei
from tests.golems.mind.lives import SPRING, Story, real, whole_life

NO_RATINGS = '[oneirography]\nenable_features = ["dream_journal", "death_mask"]\n'


def test_it_paints_its_weightier_dreams_two_a_day_at_most():
    life = whole_life()
    mints = {mint.dream_id: mint for mint in life.mints if mint.occasion == "dream"}
    new_edges = {event.cycle_id: event.edges for event in life.events("dream.complete")}
    weights = {True: [], False: []}
    for dream in life.records("dream"):
        weights[dream.id in mints].append(painting.significance(dream, new_edges[dream.id]))
    assert fmean(weights[True]) > fmean(weights[False]) + 0.1
    times = [mint.at for mint in mints.values()]
    assert len(times) > life.state.age / DAY
    assert all(third - first >= DAY for first, third in zip(times, times[2:], strict=False))

    for dream_id, mint in mints.items():
        dream, scene = life.rows["dream"][dream_id], mint.scene
        assert (mint.journal, scene.prices) == (dream.journal, dream.prices)
        # A token's title is public, so it tells the feeling and not what was dreamed.
        feeling = EMOTIONS[mint.moment.cortical_state.primary_emotion]
        assert mint.title == titles.title_of(dream_id, feeling, mint.at) != dream.title
        assert (scene.hand, scene.pad, scene.phase) == (mint.moment.seed, dream.pad, dream.phase)
        own = {life.rows["entry"][key].claim[:2] for key in dream.edge_ids}
        assert {(edge.cues, edge.effect) for edge in scene.edges[: len(dream.edge_ids)]} == own
        assert sum(edge.new for edge in scene.edges) == new_edges[dream_id]
        assert INTENT.validate_json(mint.model_dump_json()) == mint


def test_with_no_market_it_asks_for_nothing_but_mints():
    assert {intent.kind for intent in whole_life().intents()} == {"mint", "bequeath"}
    assert not painter(NO_RATINGS).wait(DAY).intents("list")


@pytest.mark.parametrize(
    "setting",
    [
        'enable_features = ["death_mask", "self_appraisal"]',
        "art_budget_fraction = 0.009",
        "max_daily_art_spend_usd = 0.09",
        "max_per_dream_usd = 0.09",
    ],
)
def test_each_budget_can_stop_a_picture(setting):
    story = Story(real(SPRING, 1), f"[oneirography]\n{setting}").wait(14 * HOUR)
    assert story.records("dream")
    assert "dream" not in {mint.occasion for mint in story.mints}


@pytest.mark.parametrize(
    ("pad", "kind", "dollars", "hours"),
    [
        (Pad(0.4, 0.0, 0.31), "scheduled_auction", 0.70, 24),
        (Pad(-0.5, -0.5, -0.31), "reserve_auction", 0.25, 18),
        (Pad(-1.0, 1.0, 0.3), "price", 0.10, 12),
    ],
)
def test_feeling_sets_the_terms(pad, kind, dollars, hours):
    state = painter().state
    state.affect.pad = pad
    terms = selling.sale_kind(state), selling.reserve(state), selling.duration(state)
    assert terms == (kind, micro(dollars), hours * HOUR)


def test_an_unsold_dream_is_marked_down_and_then_withdrawn():
    story = painter(NO_RATINGS)
    (first,) = see(story, HELD)
    began, steps, intent = story.state.age, [], first
    while intent.kind == "list":
        carry_out(story, intent, TokenView(holder="self", price=intent.wei))
        story.live(lambda state: state.studio.pieces[TOKEN].awaited)
        intent = story.state.studio.pieces[TOKEN].awaited.intent
        share = round(getattr(intent, "wei", 0) / first.wei, 3)
        steps.append(((story.state.age - began) // (2 * HOUR) * 2, intent.kind, share))
    assert steps == [
        (24, "list", 0.8),
        (36, "list", 0.72),
        (48, "list", 0.648),
        (60, "list", 0.583),
        (72, "withdraw", 0),
    ]
    carry_out(story, intent, HELD)
    assert story.wait(DAY).intents("list")[-1].wei < first.wei
    assert len(story.intents("list")) == 5


def test_it_keeps_its_second_dream():
    story = painter().live(lambda state: len(state.studio.painted) == 2)
    story.send(letters.Minted(key=story.mints[-1].key, token_id=9))
    assert see(story, HELD, 9) == []
    assert story.events("oneirography.kept")[-1].token_id == 9


@pytest.mark.parametrize(("share", "kinds"), [(0.79, []), (0.81, ["accept_offer"])])
def test_it_accepts_an_offer_near_its_price(share, kinds):
    story = painter()
    (listing,) = see(story, HELD)
    carry_out(story, listing, TokenView(holder="self", price=listing.wei))
    offered = TokenView(holder="self", price=listing.wei, best_offer=int(listing.wei * share))
    assert [intent.kind for intent in see(story, offered)] == kinds


def test_it_watches_its_auction_and_settles_it():
    story = painter(NO_RATINGS.replace("death_mask", "self_appraisal"))
    (listing,) = see(story, HELD)
    ends_at = story.state.seen_until + 2 * HOUR
    carry_out(
        story, listing, at_auction(story, 1, "self", best_bid=wei(story, 0.9), ends_at=ends_at)
    )
    assert "$0.90" in story.events("oneirography.auction_observed")[0].text
    assert not story.wait(HOUR).intents("settle")
    assert len(story.wait(3 * HOUR).intents("settle")) == 1


def test_a_market_that_always_refuses_is_asked_ever_less():
    story = painter(NO_RATINGS)
    see(story, HELD)
    for _ in range(4 * 24):
        awaited = story.state.studio.pieces[TOKEN].awaited
        story.send(letters.ActFailed(key=awaited.intent.key if awaited else "", reason="no."))
        story.wait(HOUR)
    assert 2 <= len(story.intents("list")) <= 4


@pytest.mark.parametrize(("source", "account"), [("sale", "sales"), ("royalty", "royalties")])
def test_income_lengthens_life_once_and_a_reorg_takes_it_back(source, account):
    story, twin = painter(), painter()
    income = letters.Income(reference="0xa", source=source, token_id=TOKEN, wei=wei(story, 2))
    story.send(income, income)
    twin.send()
    amount = worth(income.wei, story.state.senses.price)
    assert (
        story.vitals.nav - twin.vitals.nav == amount == -mind.ledger_balances(story.state)[account]
    )
    assert story.vitals.seconds_left > twin.vitals.seconds_left + 12 * HOUR
    assert (story.vitals.pnl, story.vitals.position) == (twin.vitals.pnl, twin.vitals.position)

    undone = income.model_copy(update={"undone": True})
    story.send(undone, undone)
    assert account not in mind.ledger_balances(story.state)
    story.send(income)
    assert account in mind.ledger_balances(story.state)
    story.assert_books_balance()


@pytest.mark.parametrize(
    ("setting", "masks", "dollars"),
    [
        ("", 1, None),
        ("auction_death_mask = true", 1, 0.75),
        ("auction_death_mask = true\nmax_per_death_mask_usd = 0.09", 0, None),
        ("enable_features = []", 0, None),
    ],
)
def test_the_death_mask_is_made_and_auctioned_as_the_owner_wishes(setting, masks, dollars):
    story = Story(real(SPRING, 1), f"[oneirography]\n{setting}", generation=2)
    *mints, will = story.send(letters.Retire()).intents
    assert [mint.occasion for mint in mints] == ["death"] * masks
    assert will.death_mask_reserve == (dollars and wei(story, dollars))
    assert mind.ledger_balances(story.state)["owner"] == story.testament.returned - micro(50)
