"""The rules of clades, Lethe, the Library and Solaris, on beliefs that are planted."""

from collections import Counter

import pytest
from django.db import transaction
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from apps.common.errors import Refusal
from apps.events import log
from apps.golems.mind.protocol.events.kin import Stirred
from apps.golems.mind.protocol.records import Origin
from apps.golems.mind.protocol.terms import DAY, HOUR, Claim, Pad
from apps.golems.models import Golem, Mind
from apps.market import clock
from apps.market.models import WorldClock
from apps.world import beliefs, bloodstains, clades, knowledge_sharing, lethe, library, solaris
from apps.world.models import Clade, House, LetheEntry, LibraryEntry, Loan, Member
from tests.fixtures.commons import _begun, believe, choose, owner  # noqa: F401
from tests.fixtures.golems import hatch, person, retire

# ruff: noqa: F811

RALLY, LULL = Claim(("rally",), "wilder"), Claim(("lull",), "calmer")


def fresh(golem):
    return Golem.objects.get(pk=golem.pk)


def sync(later=0):
    knowledge_sharing.run_due()
    for clade in Clade.objects.order_by("pk"):
        clades.sync(clade, clock.now() + later)


def sent_to(golem, channel):
    letters = (row.letter for row in golem.inbox.filter(kind="teaching").order_by("pk"))
    return [lore for letter in letters if letter.channel == channel for lore in letter.lore]


@pytest.mark.parametrize(("residents", "sizes"), [(10, [5, 5]), (13, [4, 4, 5])])
def test_residents_fall_into_clades_of_four_or_five_and_heirs_stay_in_theirs(
    owner, residents, sizes
):
    House.objects.create(id=1, residents=residents)
    first, *_ = [hatch(owner=None) for _ in range(residents)]
    knowledge_sharing.run_due()
    assert sorted(Counter(Member.objects.values_list("clade")).values()) == sizes

    Golem.objects.exclude(pk=first.pk).update(died_at=1)  # spares their ticks
    heir = hatch(parent=retire(first))
    clades.enrol(heir, clock.now())
    assert heir.member.clade == fresh(first).member.clade


@pytest.mark.parametrize(
    ("kind", "confidence", "more", "is_shared"),
    [
        ("insight", 0.6, {}, True),
        ("insight", 0.59, {}, False),
        ("warning", 0.1, {}, True),
        ("heuristic", 0.7, {"method": "trend"}, True),
        ("heuristic", 0.69, {"method": "trend"}, False),
        ("causal_link", 0.9, {}, False),
        ("insight", 0.9, {"origin": Origin(kind="lethe", id=1), "verdict": "untried"}, False),
        ("insight", 0.9, {"origin": Origin(kind="lethe", id=1), "verdict": "validated"}, True),
    ],
)
def test_what_a_clade_shares_it_shares_once(owner, kind, confidence, more, is_shared):
    author, sibling = hatch(owner=owner), hatch(owner=owner)
    believe(author, None if kind == "heuristic" else RALLY, kind, confidence, **more)
    sync()
    sync()

    expected = [(kind, round(0.8 * confidence, 2))] if is_shared else []
    assert [(lore.type, lore.confidence) for lore in sent_to(sibling, "clade")] == expected
    assert not author.inbox.exists()


@pytest.mark.parametrize(
    ("choices", "belief", "is_published"),
    [
        ({"shares_lethe": True}, {"confidence": 0.6, "validated": 3}, True),
        ({}, {}, False),
        ({"shares_lethe": True, "hidden": True}, {}, False),
        ({"shares_lethe": True}, {"confidence": 0.59}, False),
        ({"shares_lethe": True}, {"validated": 2}, False),
        ({"shares_lethe": True}, {"origin": Origin(kind="clade", id=1)}, False),
    ],
)
def test_what_reaches_lethe(owner, choices, belief, is_published):
    author = hatch(owner=owner)
    choose(author, **choices)
    believe(author, RALLY, "causal_link", **belief)
    believe(author, None, "heuristic", method="trend")
    sync()

    assert not lethe.ranked(clock.now() + HOUR - 1).exists()
    assert lethe.ranked(clock.now() + 6 * HOUR).count() == is_published


def test_a_strong_feeling_reaches_siblings_alone_and_once(owner):
    stirred, sibling, stranger = hatch(owner=owner), hatch(owner=owner), hatch()
    with transaction.atomic():
        log.append(stirred.pk, [log.NewEvent(1, clock.now(), Stirred(pad=Pad(-0.2, 0.6, 0)))])
    sync()
    sync()

    ((mood,),) = (row.letter.moods for row in sibling.inbox.all())
    assert (mood.sibling.golem_id, mood.pad) == (stirred.pk, Pad(-0.2, 0.6, 0))
    assert not stirred.inbox.exists()
    assert not stranger.inbox.exists()


def test_leaving_lethe_takes_back_what_has_not_surfaced(owner):
    author, other = hatch(owner=owner), hatch()
    choose(author, shares_lethe=True)
    believe(author, RALLY)
    believe(author, LULL)
    believe(other, LULL)
    sync()
    lethe.withdraw(Golem.objects.filter(pk=author.pk), clock.now())

    (entry,) = LetheEntry.objects.all()
    assert (entry.claim, entry.surfaces_at) == (LULL, other.offerings.get().surfaces_at)


def test_a_clade_has_one_vote_and_a_resident_s_claim_no_favour(owner):
    author, resident, voters = hatch(owner=owner), hatch(), person("voters")
    choose(author, shares_lethe=True)
    believe(author, RALLY)
    believe(resident, LULL)
    for _ in range(3):
        hatch(owner=voters)
    sync()
    sync(later=6 * HOUR)
    ours, theirs = (golem.offerings.get().entry for golem in (author, resident))

    def vote(entry, *results):
        loans = Loan.objects.filter(source_id=entry.pk, reader__owner=voters)
        assert len(loans) >= len(results)
        for loan, result in zip(loans, results, strict=False):
            Loan.objects.filter(pk=loan.pk).update(result=result)
        lethe.recount(entry.pk)
        entry.refresh_from_db()
        return entry.validations, entry.contradictions

    assert vote(ours, "validated", "validated") == vote(theirs, "validated") == (1, 0)
    assert ours.quality == theirs.quality
    assert vote(theirs, "contradicted") == (0, 1)
    assert list(lethe.ranked(clock.now() + DAY)) == [ours, theirs]
    assert vote(ours, "validated", "contradicted") == (0, 0)


@given(st.integers(0, 200), st.integers(0, 200))
def test_quality_is_the_wilson_lower_bound(held, failed):
    interval = binomtest(held, max(1, held + failed)).proportion_ci(method="wilson")

    assert lethe.wilson_lower_bound(held, failed) == pytest.approx(interval.low, abs=1e-4)


def shelve(golem):
    library.deposit(fresh(golem), beliefs.held_by(fresh(golem)), clock.now())
    return library.volumes(golem.owner_id)


def die(golem):
    vitals = Mind.objects.get(pk=golem.pk).vitals | {"cause": "economic"}
    Mind.objects.filter(pk=golem.pk).update(vitals=vitals)
    return golem


def test_the_library_keeps_what_was_trusted_and_merges_twins(owner):
    first, second, third = (hatch(owner=owner) for _ in range(3))
    believe(first, LULL, confidence=0.59)
    believe(first, LULL, "causal_link", 0.5, validated=2)
    believe(first, LULL, "warning", 0.2, validated=0)
    believe(first, RALLY)
    believe(second, RALLY._replace(cues=("rally", "asia")))
    believe(third, RALLY, confidence=0.7)

    assert [each.shelf for each in shelve(first)] == ["essential", "recommended"]
    shelve(second)
    shelve(third)
    insight, warning = shelve(third)
    assert (insight.shelf, len(insight.holders), insight.row.confidence) == ("essential", 3, 0.7)
    assert warning.row.type == "warning"
    assert library.volumes(person("stranger").pk) == []


@pytest.mark.parametrize(
    ("end", "origin", "generation", "share"),
    [
        (die, "dream", 1, 0.7),
        (die, "dream", 3, 0.7 * 0.85**2),
        (fresh, "dream", 0, 0.6),
        (die, "clade", 0, 0.5),
    ],
)
def test_equipping_discounts_by_source_and_generation(owner, end, origin, generation, share):
    author, newborn = hatch(owner=owner), hatch(owner=owner)
    believe(author, RALLY, confidence=0.8, origin=Origin(kind=origin, id=1))
    newborn.generation = generation
    shelved = shelve(end(author))

    assert [library.equip(newborn, shelved) for _ in range(2)] == [1, 0]
    assert [lore.confidence for lore in sent_to(newborn, "library")] == [round(0.8 * share, 2)]


def test_an_equip_that_no_price_tested_ends_as_unused(owner):
    author, newborn = hatch(owner=owner), hatch(owner=owner)
    believe(author, Claim(("weekend",), "rise"))
    library.equip(newborn, shelve(author))
    assert library.volumes(owner.pk)[0].equips[0].result == "under test"

    with pytest.raises(Refusal, match="first day"):
        library.equip(retire(newborn), library.volumes(owner.pk))
    (entry,) = library.export(owner.pk)["entries"]
    assert entry["claim"] == {"cues": ["weekend"], "effect": "rise", "hours": 1}
    assert [each["result"] for each in entry["equips"]] == ["unused"]


def test_an_entry_goes_stale_after_ninety_days_until_it_is_used(owner):
    author = hatch(owner=owner)
    believe(author, RALLY)
    shelve(author)
    LibraryEntry.objects.update(used_at=clock.now() - 90 * DAY + 1)
    assert len(library.loadout(library.volumes(owner.pk), "optional")) == 1

    WorldClock.objects.update(now=clock.now() + 1)
    stale = library.volumes(owner.pk)
    assert library.loadout(stale, "optional") == []
    library.equip(hatch(owner=owner), stale)
    assert library.volumes(owner.pk)[0].shelf == "recommended"


def test_the_last_death_in_a_world_is_settled_though_the_clock_has_stopped(owner):
    golem = hatch(owner=owner)
    believe(golem, RALLY)
    retire(golem)
    knowledge_sharing.run_due()

    assert [each.row.source for each in library.volumes(owner.pk)] == ["life"]
    assert not bloodstains.public().exists()


@pytest.mark.parametrize(
    ("pleasure", "arousal", "weather"),
    [
        (-0.5, 0.5, "storm"),
        (0.5, 0.5, "aurora"),
        (0.5, -0.5, "calm"),
        (-0.5, -0.5, "fog"),
        (0.05, 0.05, "scattered"),
    ],
)
def test_the_weather_is_the_mood_weighted_by_vitality(owner, pleasure, arousal, weather):
    strong, *_ = (hatch(owner=owner) for _ in range(3))
    knowledge_sharing.run_due()
    Member.objects.update(vitality=0.1, pleasure=-pleasure, arousal=-arousal)
    Member.objects.filter(pk=strong.pk).update(vitality=1, pleasure=pleasure, arousal=arousal)

    assert solaris.sea(clock.now()).weather == weather


def test_a_crowded_sea_is_clustered_and_keeps_its_totals_and_weather(owner, monkeypatch):
    for each in (owner, owner, None):
        hatch(owner=each)
    choose(hatch(owner=owner), hidden=True)
    knowledge_sharing.run_due()
    Member.objects.update(pleasure=0.4, arousal=0.4)
    apart = solaris.sea(clock.now())
    monkeypatch.setattr(solaris, "MOST_LIGHTS", 2)
    together = solaris.sea(clock.now())

    assert [light.resident for light in apart.lights] == [False, False, True]
    assert [(light.golems, light.name) for light in together.lights] == [(2, ""), (1, "")]
    for sea in (apart, together):
        assert (sea.living, sea.residents, sea.clades, sea.weather) == (3, 1, 2, "aurora")


@pytest.mark.parametrize(("clades", "votes"), [(2, 3), (4, 3), (7, 4), (9, 5), (30, 5)])
def test_the_votes_that_make_an_entry_trusted_suit_the_size_of_the_world(owner, clades, votes):
    Clade.objects.bulk_create(Clade(meets_at=1) for _ in range(clades))
    facts = {
        "type": "insight",
        "data": LULL,
        "confidence": 0.6,
        "observations": 3,
        "surfaces_at": 0,
    }
    for subject, (held, failed) in enumerate([(votes, 0), (votes - 1, 0), (votes, votes)]):
        LetheEntry.objects.create(subject=subject, validations=held, contradictions=failed, **facts)

    assert [each.is_trusted for each in lethe.ranked(1).order_by("pk")] == [True, False, False]
