from collections import Counter
from contextlib import nullcontext
from unittest.mock import patch

import pytest

from apps.accounts.models import User
from apps.achievements import audit, awards, log_reader, progress, tasks
from apps.achievements.catalogue import BY_KEY, CATALOGUE, CATEGORIES, RARITIES
from apps.achievements.life_reading import RULES
from apps.achievements.models import Tally, Unlock
from apps.events import log
from apps.events.models import GolemEvent
from apps.events.schema import Payload
from apps.golems import stored_records
from apps.golems.mind.learning import curator
from apps.golems.mind.milestones import MILESTONES
from apps.golems.mind.protocol.outcome import Outcome
from apps.golems.mind.protocol.records import Hour, Trade
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem, Mark
from apps.market import clock
from apps.operations.personal_data.tables import PERSONAL_TABLES
from tests.achievements.deeds import DEEDS
from tests.achievements.scribe import earned
from tests.fixtures.cached_worlds import cached_world
from tests.fixtures.commons import SLOW
from tests.fixtures.golems import begin_world, hatch, live_for
from tests.golems.mind.lives import SPRING, Story, real


def live_two_days():
    begin_world()
    owner = User.objects.create(username="keeper")
    hatch("Ember", owner, strategy={"shadow_trades": 1}, **SLOW)
    live_for(49)


@pytest.fixture(scope="module")
def _two_days(django_db_setup, django_db_blocker):
    with cached_world(live_two_days, django_db_blocker, nullcontext()):
        yield


@pytest.fixture
def ember(_two_days, db):
    return Golem.objects.get(owner__username="keeper")


def standing(golem):
    unlocks = Unlock.objects.filter(owner=golem.owner).values_list("key", "at")
    return set(unlocks), Tally.objects.values("figures", "memory").get(golem=golem)


def forget(golem):
    Tally.objects.filter(golem=golem).delete()
    Unlock.objects.filter(owner=golem.owner).delete()


def test_the_catalogue_has_its_counts():
    counts = Counter(each.category for each in CATALOGUE)
    assert [counts[name] for name in CATEGORIES] == [12, 14, 12, 8, 8, 13, 7, 8, 5, 5]
    assert len(BY_KEY) == 92
    assert {each.rarity for each in CATALOGUE} == set(RARITIES)
    minting = {each.key: each.name for each in CATALOGUE if each.mints and not each.hidden}
    assert minting == {key: milestone.title for key, milestone in MILESTONES.items()}


def test_a_real_life_reads_as_its_own_mind_counts_it(ember):
    tasks.sweep_achievements()
    keys, vitals = earned(ember.owner), ember.vitals
    assert keys >= {"first_breath", "quickening", "first_dream", "first_light", "one_day"}
    assert {key for key in keys if BY_KEY[key].mints} == set(vitals.milestones) != set()
    assert not keys & {"one_week", "first_grave", "elder_golem"}

    tally, counts = Tally.objects.get(golem=ember), vitals.counts
    numbers = Counter(tally.figures["numbers"])
    assert numbers["dreams"] == counts.dreams > 0
    assert numbers["entries"] == counts.entries
    assert numbers["wins"] == counts.wins
    sold = [each for each in stored_records.newest(ember.pk, Trade, shadow=False) if each.closed_at]
    assert [pnl for pnl, _ in tally.memory["trades"]] == [each.pnl for each in sold[::-1]] != []
    last = stored_records.one(ember.pk, Hour, tally.memory["hours_read"])
    assert numbers["return"] == pytest.approx(100 * last.trading_return)
    assert tally.memory["age"] // 3_600 == last.id - 1 >= 48

    assert Mark.objects.filter(golem=ember, kind="adornment").count() == len(keys)
    assert not list(audit.problems())


def test_a_real_curator_tells_of_a_belief_overturned():
    story = Story(real(SPRING, 2)).live(lambda state: state.study.watches)
    state, told = story.state, []
    for results in ([True] * 3, [False], [False] * 4):
        watch, out = state.study.watches[0], Outcome(state.tick, state.seen_until)
        watch.results = results
        curator.curate(state, out)
        told.append(out.events[-1].overturned)
        state.study.watches.sort(key=lambda each, key=watch.entry_id: each.entry_id != key)
    assert told == [(), (), (watch.entry_id,)]


def test_reading_the_log_twice_awards_nothing_twice(ember):
    earned(ember.owner)
    once, marks = standing(ember)[0], Mark.objects.count()
    assert log_reader.sweep() == 0
    Tally.objects.all().delete()
    earned(ember.owner)
    assert (standing(ember)[0], Mark.objects.count()) == (once, marks)


def test_neither_batches_nor_thinning_change_what_is_earned(ember):
    assert not [kind for kind in RULES if issubclass(kind, Payload) and kind.routine]
    keys = earned(ember.owner)
    whole = standing(ember)
    forget(ember)
    with patch.object(log_reader, "MOST_EVENTS", 7):
        earned(ember.owner)
    assert standing(ember) == whole

    forget(ember)
    assert log.thin(ember.pk, before=clock.now() + DAY) > 500
    assert earned(ember.owner) == keys
    assert standing(ember)[1] == whole[1]


def test_a_crash_loses_nothing_and_holds_up_nobody(ember, it, caplog):
    it.dream().flush()
    award = awards.award

    def crash(owner_id, achievement, event, at):
        if (owner_id, achievement.key) == (ember.owner_id, "first_dream"):
            raise OSError("the power went")
        award(owner_id, achievement, event, at)

    with patch.object(awards, "award", crash):
        log_reader.sweep()
    assert "the power went" in caplog.text
    assert set(Unlock.objects.values_list("golem", flat=True)) == {it.golem.pk}
    assert not Tally.objects.filter(golem=ember).exists()
    assert {"first_breath", "first_dream"} <= earned(ember.owner)


def test_the_first_heartbeat_is_read_and_no_other(ember):
    GolemEvent.objects.filter(golem_id=ember.pk, routine=False, tick__gt=0).delete()
    assert earned(ember.owner) == {"first_breath"}
    assert not log_reader.due()


def test_residents_and_the_departed_earn_nothing_and_cost_one_query(
    it, read, django_assert_num_queries
):
    read()
    it.resident().dream().flush()
    it.dream().flush()
    User.objects.update(departed_at="2024-01-01T00:00Z")
    with django_assert_num_queries(1):
        assert log_reader.sweep() == 0


def test_progress_is_of_the_living_unless_lives_add_up(it, read):
    it.dream(3).wait(6 * DAY).die().heir().dream(2).wait(DAY + DAY // 2).curate()
    read()
    have = {each.achievement.key: each.have for each in progress.of_owner(it.golem.owner_id)}
    assert (have["a_hundred_nights"], have["one_week"], have["ten_graves"]) == (5, 1.5, 1)
    assert progress.shares().holders["first_grave"] == 1
    assert not any(each.have for each in progress.of_owner(None))


def test_a_hidden_one_shows_nowhere_until_it_is_earned(it, read):
    DEEDS["sisyphus"](it, 1)
    read()
    owner = it.golem.owner
    hidden = [each for each in progress.of_owner(owner.pk) if each.achievement.hidden]
    assert hidden == [(progress.MASK, 0, None)] * 5
    (holding,) = (each for each in PERSONAL_TABLES if each.model is Tally)
    assert {"figures", "memory"} <= set(holding.withheld)

    it.enter("stable").hours()
    assert "sisyphus" in read()
    assert BY_KEY["sisyphus"] in [each.achievement for each in progress.of_owner(owner.pk)]
    seal = Mark.objects.get(reason="Sisyphus")
    assert seal.secret
    assert "sisyphus" not in seal.key


def test_the_audit_names_what_is_amiss(ember):
    earned(ember.owner)
    Unlock.objects.filter(key="a_thousand_guesses").update(key="lost")
    Mark.objects.filter(key="adornment:first_dream").delete()
    Tally.objects.update(read_through=10**9)
    found = "\n".join(audit.problems())
    for words in ("beyond the end", "never awarded", "not in the catalogue", "left no seal"):
        assert words in found
