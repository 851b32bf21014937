"""Each kind of work is lost, and then doubled, in a world that really did it."""

import pytest
from django.core.management import CommandError, call_command

from apps.achievements import log_reader
from apps.achievements.models import Unlock
from apps.bazaar.golems import market_letters
from apps.chain.wallets import create_wallet
from apps.events import log
from apps.events.models import GolemEvent, Stream
from apps.golems import looks
from apps.golems.mind.protocol import intents
from apps.golems.models import Golem, InboxLetter, Intent, LedgerLine, Mark, Mind
from apps.nfts import sales
from apps.nfts.models import MarketEvent, Payment, Token
from tests.bazaar.conftest import PRICE, _studio, ask, do  # noqa: F401
from tests.bazaar.test_golem_trading import approve, burn, put_on_sale
from tests.fixtures.golems import hatch, live_for


class World:
    """An artist sold its dream, bid for it and won it back, and then burned it."""

    def __init__(self, node, artist_id, viewer_id):
        self.node, self.artist = node, Golem.objects.get(pk=artist_id)
        self.token, collector = Token.objects.minted().get(), create_wallet()
        put_on_sale(self)
        do(collector, sales.buy, self.token, PRICE)
        terms = {"route": "offer", "wei": PRICE, "most_value": 2 * PRICE, "own_work": True}
        ask(self.artist, intents.Bid, token_id=self.token.pk, **terms)
        do(collector, sales.accept_offer, self.token, PRICE)
        approve(self)
        burn(self)
        market_letters.deliver()
        while log_reader.sweep():
            pass


@pytest.fixture(scope="module")
def _world(_studio):  # noqa: F811
    return World(*_studio)


@pytest.fixture
def world(_world, db):
    return _world


def copy(row, **changes):
    row.pk, row._state.adding = None, True
    for name, value in changes.items():
        setattr(row, name, value)
    row.save()
    return row


def log_again(event):
    log.append(event.golem_id, [log.NewEvent(event.tick, event.at, event.payload)])


def last_tick():
    return GolemEvent.objects.filter(type="heartbeat.tick").last()


def lose_a_tick_without_a_gap():
    """As if the mind had been stored and its events had not."""
    tick = last_tick()
    GolemEvent.objects.filter(golem_id=tick.golem_id, sequence__gte=tick.sequence).delete()
    Stream.objects.filter(pk=tick.golem_id).update(last_sequence=tick.sequence - 1)


def lose_a_minds_last_hour():
    """It would live those ticks a second time."""
    minds = list(Mind.objects.all())
    live_for(1)
    Mind.objects.bulk_update(minds, ["state"])


def mint_a_moment_again():
    token = Token.objects.get()
    copy(token, intent=copy(token.intent, key="again"), transaction=None, state="captured")


def repeat_in_the_index(kind):
    event = MarketEvent.objects.get(kind=kind)
    copy(event, log=copy(event.log, position=99), key="again")


def pay_again():
    payment = Payment.objects.first()
    copy(payment, log=copy(payment.log, position=99))


def lose_an_achievement_and_its_seal():
    Unlock.objects.filter(key="first_dream").delete()
    Mark.objects.filter(key="adornment:first_dream").delete()


def seal_a_second_golem():
    sibling = hatch("Sibling", Unlock.objects.filter(key="first_dream").first().owner)
    looks.adorn(GolemEvent.objects.filter(golem_id=sibling.pk).last(), key="first_dream", reason="")


def reach_a_milestone_again():
    log_again(GolemEvent.objects.filter(type="lifecycle.milestone").first())
    log_reader.sweep()


def rows(model, **fields):
    return model.objects.filter(**fields)


DAMAGE = {
    "a tick is lost": (lambda: last_tick().delete(), "its log has lost 1 of ticks"),
    "a tick is lost, and leaves no gap": (lose_a_tick_without_a_gap, "has lost 1 of ticks"),
    "ticks are lost from a mind": (lose_a_minds_last_hour, "but its log ends at"),
    "a tick is doubled": (lambda: log_again(last_tick()), "is doubled in its log"),
    "a mind is garbled": (lambda: Mind.objects.update(state=b"?"), "its mind cannot be read"),
    "a mint is lost": (lambda: Token.objects.all().delete(), "the portal has no record of it"),
    "a mint's answer is lost": (
        lambda: rows(InboxLetter, kind="minted").delete(),
        "answer is lost",
    ),
    "a mint's intent is lost": (
        lambda: rows(Intent, payload__occasion="achievement").delete(),
        "and that intent is lost",
    ),
    "a mint is doubled": (mint_a_moment_again, "a mint is doubled"),
    "a mint's answer is doubled": (
        lambda: copy(InboxLetter.objects.get(kind="minted")),
        "answer is doubled",
    ),
    "a bid is lost": (
        lambda: copy(Intent.objects.get(kind="bid"), key="k"),
        "wei for token 1 is lost",
    ),
    "a bid is lost from the index": (
        lambda: rows(MarketEvent, kind="offered").delete(),
        "wei for token 1 is lost",
    ),
    "a bid's intent is lost": (
        lambda: rows(Intent, kind="bid").delete(),
        "0 asked for, and 1 on the chain",
    ),
    "a bid is doubled": (lambda: repeat_in_the_index("offered"), "wei for token 1 is doubled"),
    "a burn is lost": (
        lambda: rows(MarketEvent, kind="burned").delete(),
        "burn of token 1 is lost",
    ),
    "a burn's approval is lost": (
        lambda: rows(InboxLetter, kind="decide").delete(),
        "has not approved",
    ),
    "a burn is doubled": (lambda: repeat_in_the_index("burned"), "burn of token 1 is doubled"),
    "a payment is lost": (
        lambda: Payment.objects.first().delete(),
        "on the chain, and not in the index",
    ),
    "a payment is lost on its way": (
        lambda: rows(InboxLetter, kind="income").delete(),
        "it was never told",
    ),
    "a payment is lost from the ledger": (
        lambda: LedgerLine.objects.last().delete(),
        "in the ledger",
    ),
    "a payment is doubled": (pay_again, "is doubled in the index"),
    "a payment is doubled on its way": (
        lambda: copy(rows(InboxLetter, kind="income").first()),
        "was told of it 2 times",
    ),
    "a payment is doubled in the ledger": (
        lambda: copy(LedgerLine.objects.last()),
        "in the ledger",
    ),
    "an achievement is lost": (lambda: rows(Unlock, key="first_dream").delete(), "wears, is lost"),
    "an achievement is lost with its seal": (
        lose_an_achievement_and_its_seal,
        "first_dream is lost",
    ),
    "an achievement is doubled": (seal_a_second_golem, "wears, is doubled"),
    "a milestone is doubled": (reach_a_milestone_again, "is doubled in its log"),
}


def test_the_audit_of_a_sound_world_says_what_it_vouches_for(world, capsys):
    call_command("audit")
    assert "mints 1, bids 1, burns 1" in capsys.readouterr().out


@pytest.mark.parametrize("name", DAMAGE)
def test_the_audit_catches_it_when(world, name, capsys):
    plant, words = DAMAGE[name]
    plant()
    with pytest.raises(CommandError, match="to mend"):
        call_command("audit")
    assert words.replace("token 1", str(world.token)) in capsys.readouterr().out
