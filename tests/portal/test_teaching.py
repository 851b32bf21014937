"""Teaching rules on the pages, and where a taught rule can and cannot go."""

import json

import pytest
from django.urls import reverse

from apps.common.errors import Refusal
from apps.golems import care, replay, stored_records, teaching
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.portfolio import Range
from apps.golems.mind.protocol.records import Entry, Origin, Trade
from apps.golems.mind.protocol.taught import key_of
from apps.golems.mind.protocol.terms import DAY
from apps.golems.models import Golem
from apps.knowledge import track_records
from apps.market import clock
from apps.trials import saved_rules
from apps.world import beliefs, clades, lethe, library, library_import
from apps.world.models import LetheEntry, Loan
from tests.fixtures.golems import begin_world, hatch, live_for, person, retire

pytestmark = pytest.mark.django_db

# Its average needs two days of prices, so it trades at once only if it starts warm.
RULE = Rule(name="<b>Hush</b>", bar="15m", buy="sma(190) > 1", hold_hours=0.25)
ESCAPED = "&lt;b&gt;Hush&lt;/b&gt;"


@pytest.fixture
def owner(client):
    begin_world()
    client.force_login(owner := person())
    return owner


def post(client, route, golem, rule=RULE):
    sent = client.post(reverse(route, args=[golem.pk]), {"rule": key_of(rule)}, follow=True)
    return sent.content.decode()


def held(golem):
    return list(teaching.held_by(Golem.objects.get(pk=golem.pk)).values())


def taught_trades(golem):
    return stored_records.newest(golem.pk, Trade, method="taught")


def test_a_living_golem_is_taught_once_and_gives_the_rule_back_and_its_life_replays(client, owner):
    golem = hatch(owner=owner)
    live_for(1)
    assert "changed or removed" in post(client, "playbook:teach", golem)
    saved_rules.save(owner, RULE)
    assert "next heartbeat" in post(client, "playbook:teach", golem)
    assert "already" in post(client, "playbook:teach", golem)
    live_for(1)

    trade = taught_trades(golem)[-1]
    for route, *numbers in (
        ("playbook:index",),
        ("vault:trade", trade.id),
        ("grimoire:entry", trade.heuristic_id),
    ):
        page = client.get(reverse(route, args=[golem.pk, *numbers])).content.decode()
        assert RULE.name not in page
        for part in (ESCAPED, "sma(190) &gt; 1", "2850-minute average", "too few to judge"):
            assert part in page
    assert "gives up" in post(client, "playbook:take-back", golem)
    live_for(1)

    assert (held(golem), care.latest_config(golem).rules) == ([], ())
    assert "no longer follows" in post(client, "playbook:take-back", golem)
    stored, again = replay.digests(golem.pk)
    assert stored == again


def test_hatching_offers_the_owners_rules_and_no_more_than_four(client, owner):
    rules = [RULE, *(Rule(name=f"At {hour}", buy=f"hour = {hour}") for hour in range(4))]
    for rule in rules:
        saved_rules.save(owner, rule)
    saved_rules.save(person("stranger"), theirs := Rule(name="Theirs", buy="rally"))

    def hatch_with(*chosen):
        fields = {"name": "Ember", "funding": "50", "rules": list(map(key_of, chosen))}
        return client.post(reverse("hatch:index"), fields, follow=True).content.decode()

    assert "can be taught 4" in hatch_with(*rules)
    assert "changed or removed" in hatch_with(theirs)
    hatch_with(*rules[:4])
    golem = Golem.objects.get(owner=owner)
    assert held(golem) == rules[:4]
    with pytest.raises(Refusal, match="Take one back first"):
        teaching.teach(golem, rules[4])
    live_for(1)
    assert taught_trades(golem)
    assert len(set(replay.digests(golem.pk))) == 1


def test_a_rule_travels_through_the_library_and_an_export(owner):
    golem = hatch(owner=owner, rules=[RULE])
    library.copy_from_life(golem)
    (volume,) = library.volumes(owner.pk)
    card = track_records.record_of(volume)
    assert card.headline == "A Heuristic about when to buy"
    assert "Hush" not in card.model_dump_json()

    buyer = person("buyer")
    assert library_import.store(buyer.pk, library_import.read(library.export_file(owner.pk))) == 1
    pupil = hatch("Wick", buyer)
    library.equip(pupil, library.volumes(buyer.pk))
    live_for(1)
    assert held(pupil) == [RULE]
    assert taught_trades(pupil)
    teaching.take_back(Golem.objects.get(pk=pupil.pk), key_of(RULE))
    live_for(1)
    assert held(pupil) == []
    assert len(set(replay.digests(pupil.pk))) == 1


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"rule": None}, "has a rule"),
        ({"method": "trend"}, "has a rule"),
        ({"rule": {"buy": "rssi < 30"}}, "Did you mean rsi"),
    ],
)
def test_an_import_with_a_broken_rule_is_refused(change, said):
    entry = {"type": "heuristic", "title": "T", "text": "T", "claim": None, "confidence": 0.5}
    entry |= {"method": "taught", "rule": {"buy": "rally"}} | change
    export = {"format": "bardo-library", "version": 1, "entries": [entry]}

    with pytest.raises(Refusal, match=said):
        library_import.read(json.dumps(export).encode())


def test_a_rule_reaches_an_heir_and_nobody_else(client, owner):
    golem, sibling = hatch(owner=owner, rules=[RULE]), hatch("Moth", owner)
    shared = {f"shares_{each}": True for each in ("lethe", "dreams", "last_words")}
    Golem.objects.filter(pk=golem.pk).update(**shared)
    live_for(1)
    golem.refresh_from_db()
    (belief,) = (each for each in beliefs.held_by(golem) if each.entry.rule)
    dreamed = belief.entry.origin.model_copy(update={"kind": "dream"})
    proved = belief.entry.model_copy(update={"validated": 30, "origin": dreamed})
    belief = belief._replace(entry=proved, confidence=0.95)
    lethe.publish(golem, [belief], clock.now())
    clades._teach(sibling, {golem: [belief]}, set(), clock.now())
    assert not LetheEntry.objects.exists()
    assert not Loan.objects.exists()

    heir = hatch("Ember II", owner, retire(golem))
    assert held(heir) == [RULE]
    assert stored_records.newest(heir.pk, Entry, method="taught")[0].origin.kind == "ancestor"
    client.logout()
    for each in (golem, heir):
        assert b"Hush" not in client.get(each.get_absolute_url(), follow=True).content


def test_a_range_leads_back_to_its_rule(client, owner):
    golem = hatch(owner=owner, rules=[Rule(name=RULE.name, bar="15m", open_range="always")])
    live_for(2)
    (entry_id,) = teaching.held_by(Golem.objects.get(pk=golem.pk))
    (opened,) = stored_records.newest(golem.pk, Range, heuristic_id=entry_id)
    urls = [
        reverse(route, args=[golem.pk, number])
        for route, number in (("vault:range", opened.id), ("grimoire:entry", entry_id))
    ]

    for here, there in (urls, urls[::-1]):
        assert f'href="{there}"' in client.get(here).content.decode()


def test_a_coined_cue_is_imported_tested_drawn_and_left_in_lethe(client, owner):
    def export(*cues):
        claim = {"cues": cues, "effect": "calmer", "hours": 1, "beyond_forecast": True}
        entry = {"type": "insight", "title": "T", "text": "T", "method": None, "confidence": 0.9}
        entries = [entry | {"claim": claim}]
        return json.dumps({"format": "bardo-library", "version": 1, "entries": entries}).encode()

    for cues in (["rsi(9) < 30"], ["rsi(8) < 30", "heat < 1"]):
        with pytest.raises(Refusal, match="a Golem can coin"):
            library_import.read(export(*cues))
    library_import.store(owner.pk, library_import.read(export("rsi(8) >= 5")))
    golem = hatch(owner=owner)
    library.equip(golem, library.volumes(owner.pk))
    live_for(3)
    golem = Golem.objects.get(pk=golem.pk)
    (belief,) = (each for each in beliefs.held_by(golem) if each.entry.origin.kind == "library")
    assert belief.entry.tests
    graph = client.get(reverse("grimoire:index", args=[golem.pk]), {"about": "rally"})
    assert b"A 2-hour RSI of at least 5, then a calmer hour than forecast" in graph.content

    golem.shares_lethe = True
    own = belief.entry.model_copy(update={"validated": 9, "origin": Origin(kind="dream")})
    lethe.publish(golem, [belief._replace(entry=own, confidence=0.9)], clock.now() - DAY)
    page = client.get(LetheEntry.objects.get().get_absolute_url())
    assert b"the 2-hour RSI is at least 5, the next hour is quieter" in page.content


def test_the_editor_teaches_a_rule_as_typed_to_its_writers_golems_alone(client, owner):
    mine, theirs = hatch("Mine", owner), hatch("Theirs", person("other"))

    def teach(golem):
        typed = {"name": "Dips", "bar": "1h", "buy": "rsi(14) < 30", "sell": "rsi(14) > 60"}
        return client.post(reverse("rules:index"), typed | {"teach": golem.pk}, follow=True).text

    assert "Mine takes up “Dips”" in teach(mine)
    assert "has been taught that rule already" in teach(mine)
    assert "no living Golem of yours" in teach(theirs)
    assert [len(care.latest_config(each).rules) for each in (mine, theirs)] == [1, 0]
