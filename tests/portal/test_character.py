"""A Golem's character, its siblings' names and its talk about art, as each reader sees them."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection

from apps.golems import mind, outcomes, remarks, stored_records
from apps.golems.mind.protocol.legacy import Testament as Will
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Remark, Reply
from apps.golems.models import Golem, Mind, Record
from tests.fixtures.golems import hatch, person, retire
from tests.portal.helpers import change, text_of

TOKEN = 7


def test_an_owner_sees_its_character_living_or_dead(people):
    traits = mind.character_of(outcomes.state_of(people.golem.mind)).traits
    for golem in (people.golem, retire(people.golem)):
        page = text_of(people.owner, "dreams:index", golem.pk).lower()
        assert all(words.lower() in page for words in traits.described().values())


def test_the_journal_opens_though_the_state_is_damaged(people):
    Mind.objects.update(state=b"\x02damaged")

    assert "The dreamer" not in text_of(people.owner, "dreams:index", people.golem.pk)


def test_last_words_name_a_sibling_only_to_those_who_may_see_it(people):
    golem, sibling = retire(people.golem), hatch("Tallow", people.golem.owner)
    will = Record.objects.get(golem=golem, kind=Will.kind)
    will.data |= {"last_words": "I have missed my sibling since day 2.", "mentions": sibling.pk}
    will.save()
    change(golem, shares_last_words=True)

    assert "my sibling Tallow since" in text_of(people.visitor, "memorial:index", golem.pk)
    change(sibling, hidden=True)
    assert "my sibling since" in text_of(people.visitor, "memorial:index", golem.pk)
    assert "my sibling Tallow since" in text_of(people.owner, "memorial:index", golem.pk)


def test_the_heir_of_one_that_died_before_there_was_character_takes_after_it(people):
    parent = retire(people.golem)
    will = Record.objects.get(golem=parent, kind=Will.kind)
    del will.data["inheritance"]["heritage"]
    will.save()

    heir = hatch("Heir", parent.owner, parent=parent)

    assert mind.character_of(outcomes.state_of(heir.mind)).inherited


def write(golem, record):
    outcomes.write(golem.pk, [Outcome(1, 1, records=[record])])


@pytest.fixture
def viewers(people):
    """One more than are answered, after one that is hidden."""
    found = [hatch(f"Viewer {n}", person(f"viewer{n}")) for n in range(remarks.MOST_ANSWERED + 2)]
    change(found[0], hidden=True)
    said = Remark(id=TOKEN, at=1, artist_id=people.golem.pk, aspect="bare", likes=True, text="So.")
    for viewer in found:
        write(viewer, said)
    return found


def test_a_maker_hears_only_the_first_remarks_and_none_from_the_hidden(people, viewers):
    heard = people.golem.inbox.filter(kind="remarked").order_by("pk")

    assert [each.letter.viewer_id for each in heard] == [each.pk for each in viewers[1:-1]]
    assert remarks.discussed(TOKEN) == ("bare",) * remarks.MOST_ANSWERED


def test_who_sees_which_remarks_and_answers(people, viewers):
    maker, (hidden, first, *_, late) = people.golem, viewers
    write(maker, Reply(id=1, at=2, token_id=TOKEN, viewer_id=first.pk, text="Yes."))

    def seen_by(reader):
        found = remarks.exchanges(TOKEN, Golem.objects.get(pk=maker.pk), reader)
        return {each.viewer.pk: each.reply for each in found}

    assert list(seen_by(AnonymousUser())) == [each.pk for each in viewers[1:-1]]
    assert seen_by(AnonymousUser())[first.pk] == stored_records.one(maker.pk, Reply, 1)
    assert hidden.pk in seen_by(hidden.owner)
    assert late.pk in seen_by(late.owner)
    change(maker, hidden=True)
    assert not any(seen_by(AnonymousUser()).values())
    assert seen_by(maker.owner)[first.pk]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL scans so small a table")
def test_a_tokens_remarks_are_found_by_an_index(db):
    assert "remarks_by_token" in remarks._first_on(TOKEN).explain()
