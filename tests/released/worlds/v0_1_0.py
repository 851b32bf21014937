"""Lives a small world under release 0.1.0, into the folder that it is given.

It runs in that release's checkout, so every name here, the test helpers' too, is of 0.1.0.
"""

# ruff: noqa: E402
import json
import sys
from hashlib import sha256
from itertools import count
from pathlib import Path
from unittest.mock import patch

import django

django.setup()

from apps.appraisal import news
from apps.collectors.wallets import address_of, practice_wallet_of
from apps.golems.mind.records import Decision
from apps.golems.mind.terms import DOLLAR, HOUR
from django.conf import settings
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

import bardo_synth
from apps.accounts.models import User
from apps.achievements.tasks import sweep_achievements
from apps.chain import devchain, dispatch, purse_switch, setup, usdc, wallets
from apps.events.schema import PAYLOAD_TYPES
from apps.golems import archive, hatching, inbox, mind, racks
from apps.golems.intents import settle
from apps.golems.mind import letters
from apps.golems.models import Golem, Intent
from apps.knowledge import listings
from apps.market import clock
from apps.nfts import export, sales
from apps.nfts.models import Token
from apps.portal import thinning
from apps.purses import owning
from apps.trials import running as trials
from apps.world import commons, library, residents
from tests.fixtures import knowledge
from tests.fixtures.chain import Anvil
from tests.fixtures.golems import live_for
from tests.fixtures.world import run_errands
from tests.purses.helpers import serve_out

PASSWORD = "a long enough phrase"
SAID = ("How are you?", "What did you dream?", "/feed 5")
MOST_TOKENS = {"dream": 4, "achievement": 1}  # each takes seconds to render
QUICK = {"heartbeat": {"base_interval_seconds": 120}, "sonification": {"nft_audio_preview": False}}
EAGER = {"strategy": {"shadow_trades": 1}, "mortality": {"immortal": True}}
ARTLESS = {"oneirography": {"enable_features": []}}


def fixed_keys():
    """A life's seed comes from its wallet, so with these the world is the same each time."""
    numbers = count()
    return patch.object(
        wallets,
        "secrets",
        token_bytes=lambda size: sha256(f"a {next(numbers)}".encode()).digest(),
    )


def hatch(name, owner, **config):
    return hatching.hatch(name=name, owner=owner, config=mind.Config(**QUICK | config))


def fresh(golem):
    return Golem.objects.get(pk=golem.pk)


def signed_in(user):
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def live_until(condition, purse=None):
    for _ in range(200):
        if found := condition():
            return found
        live_for(1)
        for intent in Intent.objects.filter(status="pending", payload__occasion__in=[*MOST_TOKENS]):
            occasion = intent.payload["occasion"]
            if Token.objects.filter(occasion=occasion).count() >= MOST_TOKENS[occasion]:
                settle(intent, mind.MintFailed(key=intent.key, reason="there are enough"))
        if purse:
            serve_out(purse)
        if Intent.objects.awaited().exists():
            run_errands()
            news.deliver()
        commons.tend()
    raise AssertionError(f"nothing came of {condition}")


def waiting_burns(golem):
    return archive.newest(golem.pk, Decision, action="burn", status="pending")


def deal(wallet, act, token, *arguments):
    calls = act(sales.trader(wallet.address), sales.standing_of(token.pk), *arguments)
    key = f"{act.__name__}:{token.pk}"
    done = sales.deliver(sales.send(key=key, wallet=wallet, calls=calls, funded=True))
    assert done.state == "done", done.trouble


def give_usdc(address, dollars):
    dispatch.deliver(usdc.faucet(key=f"gift:{address}", to=address, amount=dollars * DOLLAR))


def open_purse(owner):
    purse_switch.enable()
    config = mind.Config(funding=500, **QUICK | EAGER | ARTLESS)
    purse = owning.open_purse(owner=owner, payout=address_of(owner), name="Tally", config=config)
    give_usdc(purse.wallet.address, 500)
    serve_out(purse)
    return purse


def sell_knowledge(seller, buyer):
    entry = seller.library.exclude(claim=None).earliest("pk")
    listing = listings.offer(entry, price=knowledge.PRICE, pay_to=address_of(seller))
    give_usdc(address_of(buyer), 5)
    order = {"price": listing.price, "wallet": address_of(buyer)}
    signed_in(buyer).post(reverse("listing-buy", args=[listing.pk]), order)
    knowledge.sweep()
    assert buyer.library.exists()


def live():
    clock.start_replay("demo", None)
    residents.keep(0)
    owner = User.objects.create_superuser("ada", password=PASSWORD)
    collector = User.objects.create_user("Иван", password=PASSWORD)
    practice_wallet_of(owner), practice_wallet_of(collector)

    regrets = {"self_appraisal": {"allow_burns": True}}
    artist = hatch("Rue", owner, funding=25, oneirography=regrets, mortality={"immortal": True})
    racks.set_rack(artist, bardo_synth.preset("ambient_default") | {"name": "Rue's own"})
    parent = hatch(
        "Émber",
        owner,
        mortality={"stochastic": {"hayflick_days": 2}},
        oneirography={"enable_features": ["death_mask"]},
        sonification={"nft_audio_preview": True},
    )
    # Regret takes over a week. The others are spared most of it.
    live_until(lambda: fresh(artist).vitals.age_seconds >= 196 * HOUR)
    devchain.checkpoint()  # so that the chain is part dump and part journal

    heir = hatching.hatch(
        name="Émber II", owner=owner, parent=fresh(parent), config=mind.Config(**QUICK | ARTLESS)
    )
    trader = hatch("Wick", collector, **EAGER | ARTLESS)
    purse = open_purse(owner)
    for letter in (letters.Feed(amount=25 * DOLLAR), letters.Steer(choice="curious")):
        inbox.post_from_person(trader, letter)
    live_until(lambda: all(fresh(each).vitals.position for each in (trader, purse.golem)), purse)
    burn, *_ = waiting_burns(artist)

    mask = parent.tokens.get(occasion="death")
    deal(practice_wallet_of(owner), sales.start_reserve_auction, mask, 10**15, 2 * 3600)
    deal(practice_wallet_of(collector), sales.bid, mask, 10**15)
    library.copy_from_life(fresh(artist))
    sell_knowledge(owner, collector)
    for said in SAID:
        signed_in(owner).post(reverse("talk", args=[artist.pk]), {"say": said})
    trials.start(owner, mind.Config(), parent.born_at, 2)
    trials.advance()
    for _ in range(20):
        sweep_achievements()
    thinning.sweep()
    return {
        "password": PASSWORD,
        "said": SAID,
        "tokens": list(Token.objects.minted().values_list("pk", flat=True)),
        "dream_token": Token.objects.filter(occasion="dream").exclude(pk=burn.token_id).first().pk,
        "owner": owner.username,
        "collector": {"name": collector.username, "address": address_of(collector)},
        "golems": {
            "artist": artist.pk,
            "parent": parent.pk,
            "heir": heir.pk,
            "trader": trader.pk,
            "on_chain": purse.golem_id,
        },
        "purse": purse.pk,
        "auction": mask.pk,
        "burn": {"decision": burn.id, "token": burn.token_id},
    }


def shapes():
    return {
        "events": {
            name: {"version": kind.version, "fields": list(kind.model_fields)}
            for name, kind in PAYLOAD_TYPES.items()
        },
        "shapes": {
            shape.__name__: list(shape.model_fields) for shape in descendants(mind.terms.Shape)
        },
    }


def descendants(base):
    for shape in base.__subclasses__():
        if shape.__module__.startswith("apps.golems.mind"):
            yield shape
            yield from descendants(shape)


def main(folder):
    assert settings.PACKAGE_DIR.parent == Path.cwd(), "this is not the release's code"
    settings.HOME.folder("run")
    call_command("migrate", verbosity=0)
    port = devchain.claim_port()
    node = Anvil(devchain.anvil_command(port), port)
    try:
        with fixed_keys():
            setup.prepare_chain()
            facts = live() | shapes()
        owner = User.objects.get(username=facts["owner"])
        exported = signed_in(owner).get(reverse("library-export")).content
        (folder / "library.json").write_bytes(exported)
        export.write_to(Token.objects.get(pk=facts["burn"]["token"]), folder / "token")
        call_command("backup", str(folder / "backup.tar.gz"))
    finally:
        node.kill()
    (folder / "facts.json").write_text(json.dumps(facts))


main(Path(sys.argv[1]))
