"""What passes between Golems over a day that is really lived."""

from apps.events import audit
from apps.events.models import GolemEvent
from apps.events.serializing import to_wire
from apps.golems import replay, stored_records
from apps.golems.mind.protocol.events.kin import BorrowedUsed
from apps.golems.mind.protocol.records import Entry
from apps.golems.mind.protocol.terms import HOUR, Pad
from apps.golems.models import Golem
from apps.market import clock
from apps.world import bloodstains, credit, knowledge_sharing, library, log_reader
from apps.world.models import Clade, LetheEntry, Loan, Member, Offering
from tests.fixtures.commons import (  # noqa: F401
    EVENING_CLAIMS,
    SLOW,
    _society,
    live_together,
    society,
)
from tests.fixtures.golems import hatch, retire

# ruff: noqa: F811


def events(golem, kind, **fields):
    rows = GolemEvent.objects.filter(golem_id=golem.pk, type=kind).order_by("sequence")
    return [row.payload for row in rows.filter(**{f"data__{k}": v for k, v in fields.items()})]


def letters(golem, kind):
    return [row.letter for row in golem.inbox.filter(kind=kind).order_by("pk")]


def test_a_sibling_takes_entries_at_four_fifths_and_its_verdict_reaches_their_author(society):
    first = letters(society.moth, "teaching")[0]
    assert (first.channel, first.sibling.name) == ("clade", "Ember")
    assert {lore.claim for lore in first.lore} >= set(EVENING_CLAIMS)
    faded = 0.9 * 0.5 ** (6 / (7 * 24))
    assert [lore.confidence for lore in first.lore[:4]] == [round(0.8 * faded, 2)] * 4

    held = events(society.moth, "grimoire.borrowed_judged", validated=True, channel="clade")
    thanks = events(society.ember, "legacy.entry_validated", channel="clade")
    assert {each.entry_id for each in thanks} == {each.source_id for each in held} != set()
    assert {(each.reader_id, each.dream_born) for each in thanks} == {(society.moth.pk, True)}


def test_strangers_learn_only_through_lethe_which_is_late_and_names_nobody(society):
    for reader in (society.wick, society.resident):
        taught = letters(reader, "teaching")
        assert {(letter.channel, letter.sibling) for letter in taught} == {("lethe", None)}
        for lore in (lore for letter in taught for lore in letter.lore):
            entry = LetheEntry.objects.get(pk=lore.source_id)
            assert (lore.author_id, lore.confidence) == (None, entry.confidence / 2)
            assert reader.loans.get(source_id=entry.pk).at >= entry.surfaces_at

    first_sync = society.ember.born_at + 6 * HOUR
    surfaced = society.ember.offerings.order_by("pk").values_list("surfaces_at", flat=True)[:4]
    assert len({at - first_sync for at in surfaced if HOUR <= at - first_sync <= 6 * HOUR}) == 4
    assert not Offering.objects.filter(author__in=[society.moth, society.wick]).exists()
    assert not society.moth.loans.filter(
        channel="lethe", source_id__in=society.ember.offerings.values("entry")
    )


def test_later_prices_rank_lethe_and_the_author_never_learns_who_drank(society):
    best = LetheEntry.objects.order_by("-quality").first()
    assert (best.validations, best.contradictions) == (2, 0)
    assert LetheEntry.objects.filter(contradictions__gt=0, quality=0).exists()

    thanks = GolemEvent.objects.filter(type="legacy.entry_validated", data__channel="lethe")
    thanks = thanks.filter(golem_id=society.ember.pk)
    assert {row.payload.reader_id for row in thanks} == {society.wick.pk, society.resident.pk}
    assert "reader_id" not in to_wire(thanks[0], owner=True)
    assert to_wire(thanks[0], owner=False) is None


def test_a_death_stains_its_sibling_at_once_and_strangers_without_its_secrets(society):
    (kin,), (far,) = (letters(each, "bloodstain") for each in (society.moth, society.wick))

    assert (kin.kin, far.kin) == (True, False)
    assert kin.bloodstain.golem_id == far.bloodstain.golem_id == society.ember.pk
    assert kin.bloodstain.pad != Pad()
    assert (far.bloodstain.pad, far.bloodstain.warnings, far.bloodstain.edges) == (Pad(), (), ())
    assert events(society.resident, "coordination.bloodstain_received")


def test_the_lives_that_it_touched_replay(society):
    for golem in (society.moth, society.wick):
        stored, again = replay.digests(golem.pk)
        assert stored == again
    assert list(audit.problems()) == []


def test_reading_the_logs_again_repeats_nothing(society):
    def traces():
        tallies = LetheEntry.objects.values_list("validations", "contradictions")
        results = Loan.objects.values_list("result")
        return (
            GolemEvent.objects.count(),
            list(tallies.order_by("pk")),
            list(results.order_by("pk")),
        )

    for member in Member.objects.all():
        log_reader.catch_up(member, clock.now())
    before = traces()
    Member.objects.update(read_through=0)
    for member in Member.objects.all():
        log_reader.catch_up(member, clock.now())

    assert traces() == before


def test_a_sync_that_crashes_leaves_nothing_and_holds_up_no_other_clade(society, monkeypatch):
    ours, dispatch = society.moth.member.clade, bloodstains.dispatch
    Loan.objects.all().delete()
    Member.objects.update(read_through=0)
    Clade.objects.update(meets_at=clock.now())
    letters_before = society.moth.inbox.count()
    monkeypatch.setattr(
        bloodstains,
        "dispatch",
        lambda members, now: 1 / 0 if members[0].clade_id == ours.pk else dispatch(members, now),
    )
    knowledge_sharing.run_due()

    cursors = dict(Member.objects.values_list("pk", "read_through"))
    assert (society.moth.inbox.count(), cursors[society.moth.pk]) == (letters_before, 0)
    assert cursors[society.wick.pk] > 0
    assert Clade.objects.get(pk=ours.pk).meets_at == clock.now() + HOUR


def test_with_nothing_due_it_reads_five_times_and_writes_nothing(
    society, django_assert_num_queries
):
    with django_assert_num_queries(5) as queries:
        knowledge_sharing.run_due()

    assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_newborn_proves_what_the_library_gave_it_and_the_dead_author_is_told(society):
    shelved = library.volumes(society.ember.owner_id)
    for golem in (society.moth, society.wick, society.resident):
        Golem.objects.filter(pk=golem.pk).update(died_at=clock.now())  # spares their ticks
    Member.objects.update(settles_at=None)
    newborn = hatch("Tallow", society.ember.owner, mortality={"immortal": True}, **SLOW)
    library.equip(newborn, [each for each in shelved if each.row.subject.startswith("america:")])
    for _ in range(8):
        live_together(18)
        results = {e.result for each in library.volumes(newborn.owner_id) for e in each.equips}
        if {"validated", "contradicted"} <= results:
            break

    assert results >= {"validated", "contradicted"}
    thanks = events(society.ember, "legacy.entry_validated", channel="library")
    assert {each.reader_id for each in thanks} == {newborn.pk}


def test_credit_for_an_heirloom_passes_every_heir_to_reach_its_first_author(society):
    heir = retire(hatch("Ember II", society.ember.owner, society.ember))
    grandchild = hatch("Ember III", heir.owner, heir)
    (entry, *_) = stored_records.newest(
        grandchild.pk, Entry, claim__0__0="america", verdict="untried"
    )
    used = BorrowedUsed(
        text="",
        channel="ancestor",
        entry_id=entry.id,
        source_id=entry.origin.id,
        author_id=heir.pk,
        dream_born=True,
    )
    for _ in range(2):
        credit.give(grandchild, used, clock.now())

    (told,) = events(society.ember, "legacy.entry_used", channel="ancestor")
    assert (told.reader_id, told.bequeathed, told.title) == (grandchild.pk, True, entry.title)
    assert not events(heir, "legacy.entry_used")
