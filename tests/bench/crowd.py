"""A very large world, made by copying the rows of a small one that was really lived.

Only what lists read is copied: there are no files, transactions or event logs behind the rows.
"""

import json
from itertools import combinations
from random import Random

from django.db import connection, transaction

from apps.accounts.models import User
from apps.bazaar.golems import rating_cache
from apps.chain.models import Log, Wallet
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.terms import DAY, EMOTIONS, HOUR, PHASES
from apps.golems.models import Golem, Mind, Record
from apps.market import clock
from apps.nfts import sales
from apps.nfts.models import MarketEvent, Standing, Token
from apps.world import leaderboards, lethe
from apps.world.models import Clade, Commons, LetheEntry, Member, Placing, Stain
from tests.fixtures.commons import live_together
from tests.fixtures.golems import begin_world, hatch, person

GOLEMS, TOKENS, OWNERS = 10_000, 100_000, 2_000
OFFER_EVERY = 50
dice = Random(1)


def copy(template, rows):
    """Insert `template` once for each dict of columns that differ, as the database stores them."""
    fields = template._meta.concrete_fields
    base = {f.column: f.get_db_prep_save(f.pre_save(template, True), connection) for f in fields}
    names, places = ", ".join(f'"{name}"' for name in base), ", ".join(["%s"] * len(base))
    with connection.cursor() as cursor:
        cursor.executemany(
            f'INSERT INTO "{template._meta.db_table}" ({names}) VALUES ({places})',
            [list((base | row).values()) for row in rows],
        )


def populate():
    """Returns an owner. All but one Golem are alive, until `bury` is called."""
    begin_world()
    owner = person()
    hatch("Doomed", owner, mortality={"stochastic": {"hayflick_days": 1}})
    living = hatch("Living", owner, mortality={"immortal": True})
    live_together(50)
    with connection.constraint_checks_disabled(), transaction.atomic():
        _golems(Golem.objects.get(pk=living.pk))
        _tokens()
        _lethe()
        _boards()
    return owner


def _golems(golem):
    ids, others = range(3, GOLEMS + 1), range(2, OWNERS + 1)
    copy(
        golem.owner,
        ({"id": n, "username": f"owner{n}", "folded_username": f"owner{n}"} for n in others),
    )
    copy(Clade(meets_at=clock.now() + HOUR), ({"id": n, "owner_id": n} for n in others))
    copy(golem.wallet, ({"id": n, "address": f"0x{n:040x}"} for n in ids))
    copy(
        golem,
        (
            {
                "id": n,
                "name": f"Golem {n}",
                "owner_id": 1 + n % OWNERS,
                "wallet_id": n,
                "founder_id": n,
                "hidden": n % 53 == 0,
                "shares_leaderboards": n % 2,
            }
            for n in ids
        ),
    )
    copy(golem.mind, ({"golem_id": n} for n in ids))
    copy(
        golem.member,
        (
            {
                "golem_id": n,
                "clade_id": 1 + n % OWNERS,
                "vitality": dice.random(),
                "arousal": dice.gauss(0.1, 0.25),
                "phase": dice.choice(PHASES),
                "dreaming": dice.random() < 0.1,
            }
            for n in ids
        ),
    )
    assert Wallet.objects.count() == Mind.objects.count() == Member.objects.count() == GOLEMS
    assert User.objects.count() == OWNERS


def _tokens():
    now, cid = sales.now(), "bafy" + "a" * 55
    makers = {n: dice.randint(1, GOLEMS) for n in range(1, TOKENS + 1)}
    cids = {f.name: cid for f in Token._meta.concrete_fields if f.name.endswith("_cid")}
    token = Token(
        title="A dream of rough water",
        sonic_character="slow, dark and sparse, with a long tail of reverb",
        pcm_sha256="0" * 64,
        tick=1,
        at=now,
        vitality=0.5,
        state="minted",
        **cids,
    )
    copy(
        token,
        (
            {
                "id": n,
                "golem_id": maker,
                "intent_id": n,
                "occasion": "dream" if n % 10 < 7 else dice.choice(("birth", "death", "pressed")),
                "emotion": dice.choice(EMOTIONS),
                "phase": dice.choice(PHASES),
                "generation": dice.randint(0, 5),
            }
            for n, maker in makers.items()
        ),
    )
    dreams = {n: maker for n, maker in makers.items() if n % 10 < 7}
    piece = {"title": "A dream of rough water", "own_work": True, "verdict": "x" * 300}
    copy(
        Record(kind="artwork", at=now, data={}),
        (
            {
                "id": None,
                "golem_id": maker,
                "number": n,
                "data": json.dumps(piece | {"rating": round(dice.random(), 2) if n % 3 else None}),
            }
            for n, maker in dreams.items()
        ),
    )
    rating_cache.refresh(Golem.objects.all())
    copy(Standing(), (_standing(n, maker, now) for n, maker in makers.items()))
    kinds = [(n, "minted") for n in makers] + [(n, "priced") for n in dreams]
    kinds += [(n, "bought") for n in makers if n % 10 == 3]
    kinds += [(n, "offered") for n in makers if n % OFFER_EVERY == 0]
    copy(
        Log(contract_id=1, position=0, time=now, arguments={}),
        ({"id": key, "block_number": key} for key in range(1, len(kinds) + 1)),
    )
    copy(
        MarketEvent(at=now, amount_wei=10**15),
        (
            {"id": key, "log_id": key, "token_id": n, "kind": kind, "actor": f"0x{makers[n]:040x}"}
            for key, (n, kind) in enumerate(sorted(kinds), 1)
        ),
    )


def _standing(token_id, maker, now):
    """A tenth have a price, a tenth are at auction, and some have an offer."""
    row = {"token_id": token_id, "holder": f"0x{maker:040x}", "seller": f"0x{maker:040x}"}
    wei = Standing._meta.get_field("asking_wei").get_prep_value(dice.randint(10**14, 10**16))
    if token_id % OFFER_EVERY == 0:
        return row | {"offerer": f"0x{0xFFFFF:040x}", "offer_wei": wei, "offered_at": now - DAY}
    if token_id % 10 == 1:
        return row | {"approved": True, "price_wei": wei, "asking_wei": wei}
    if token_id % 10 == 2:
        auction = {"auction": "scheduled", "in_escrow": True, "reserve_wei": wei, "asking_wei": wei}
        return row | auction | {"starts_at": now - 1, "ends_at": now + dice.randint(HOUR, DAY)}
    return row


def _lethe():
    """Every claim that a Golem can make, which is as full as Lethe gets."""
    sets = [under for size in (1, 2) for under in combinations(cues.CUES, size)]
    for under in sets:
        for effect, hours in (*((e, 1) for e in cues.OPPOSITE), ("rise", 4), ("fall", 4)):
            votes = dice.randint(0, 9), dice.randint(0, 9)
            LetheEntry.objects.create(
                subject=f"{under}{effect}{hours}",
                type="insight",
                data=[under, effect, hours],
                confidence=0.7,
                observations=3,
                surfaces_at=clock.now() - dice.randint(0, DAY),
                validations=votes[0],
                contradictions=votes[1],
                quality=lethe.wilson_lower_bound(*votes),
            )


def _boards():
    """Every entrant is placed in every division."""
    entrants = list(leaderboards.entrants().values_list("pk", "member__clade"))
    template = Placing(friday=Commons.objects.get().ranked_at)
    for name, board in leaderboards.BOARDS.items():
        rows = [(None, c) for c in {c for _, c in entrants}] if name == "clade" else entrants
        for division in board.divisions:
            copy(
                template,
                (
                    {"board": name, "division": division, "golem_id": golem, "clade_id": clade}
                    | {"value": 9 / rank, "rank": rank, "previous": dice.randint(1, len(rows))}
                    for rank, (golem, clade) in enumerate(dice.sample(rows, len(rows)), 1)
                ),
            )


@transaction.atomic
def bury(leaving):
    """Turn Golems into copies of the one that really died, until `leaving` are alive."""
    dead = Golem.objects.get(name="Doomed")
    doomed = list(Golem.objects.living().order_by("-pk").values_list("pk", flat=True)[leaving:])
    with connection.cursor() as cursor:
        cursor.executemany(
            "UPDATE golems_golem SET died_at = %s, final_age = %s, final_sharpe = %s WHERE id = %s",
            [
                (clock.now() - 300 * n, dice.randint(DAY, 40 * DAY), dice.gauss(0, 4), n)
                for n in doomed
            ],
        )
    Mind.objects.filter(golem__in=Golem.objects.dead()).update(vitals=dead.mind.vitals, due_at=None)
    Member.objects.filter(golem__in=Golem.objects.dead()).update(settles_at=None)
    copy(
        Stain.objects.get(pk=dead.pk),
        (
            {
                "golem_id": n,
                "at": clock.now() - 300 * n,
                "cause": dice.choice(("economic", "epistemic", "stochastic")),
                "day_move": dice.gauss(0, 0.03),
                "volatility": dice.gauss(0, 0.4),
            }
            for n in doomed
        ),
    )
