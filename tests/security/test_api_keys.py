"""Every operation of the API and every MCP tool, with each kind of key."""

import pytest
from django.db import transaction
from django.test import Client

from apps.accounts import api_keys, moderation
from apps.accounts.models import User
from apps.api import v1
from apps.api.mcp.tools import TOOLS
from apps.chain.models import Wallet
from apps.events.schema import PAYLOAD_TYPES
from apps.golems import teaching
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.taught import key_of
from apps.golems.models import Golem, InboxLetter
from apps.nfts.models import Token
from apps.trials import saved_rules
from apps.trials.backtests import jobs
from apps.world.models import Egg
from tests.fixtures.api import Program, key_for, operations, plant_question
from tests.fixtures.golems import person
from tests.security import rules

SHUT = {"unauthorized", "forbidden", "not_found"}


@pytest.fixture
def ids(lineage):
    """For each parameter in a path, something of the owner's."""
    golem, owner = lineage.heir, lineage.heir.owner
    rule = Rule(name="Rises", buy="rsi > 70", hold_hours=2)
    teaching.teach(golem, rule)
    plant_question(golem, 90)
    return {
        "golem_id": golem.pk,
        "entry_id": 1,
        "dream_id": 1,
        "decision_id": 90,
        "token_id": Token.objects.minted().first().pk,
        "egg_id": Egg.objects.create(owner=owner, name="Egg", config={}).pk,
        "rule_id": saved_rules.save(owner, rule).pk,
        "rule_key": key_of(rule),
        "backtest_id": jobs.start(owner, rule).pk,
    }


@pytest.fixture
def programs(lineage):
    owner, suspended = lineage.heir.owner, person("suspended")
    revoked, secret = api_keys.make(owner, name="Old", scope="care")
    api_keys.revoke(revoked)
    keys = {
        "read": key_for(owner, "read"),
        "care": key_for(owner),
        "stranger": key_for(User.objects.get(is_superuser=True)),
        "revoked": secret,
        "suspended": key_for(suspended),
        "none": "",
    }
    moderation.suspend(suspended)
    return {who: Program(key) for who, key in keys.items()} | {
        "session": Program("", lineage.owner)
    }


def undone(act, *arguments, **more):
    with transaction.atomic():
        answer = act(*arguments, **more)
        transaction.set_rollback(True)
    return answer


def ids_for(name, ids, lineage):
    """The heir is too young to have dreamed."""
    return ids | {"golem_id": lineage.parent.pk} if name == "get_dream" else ids


def outcome_over_http(program, name, ids, body=None):
    method, path, example = operations()[name]
    response = undone(program.send, method, path.format(**ids), body or example)
    return "done" if response.status_code < 300 else response.json()["code"]


def outcome_over_mcp(program, name, ids, body=None):
    schema = TOOLS[name].declaration.input_schema
    arguments = {each: ids[each] for each in schema.get("required", ()) if each in ids}
    arguments |= body or operations().get(name, [None])[-1] or {}
    answer = undone(program.mcp, "tools/call", {"name": name, "arguments": arguments}).json()
    if "result" not in answer:
        return answer["code"]
    return answer["result"]["structuredContent"]["code"] if answer["result"]["isError"] else "done"


def test_every_operation_and_tool_has_a_rule():
    routed = {route.name for route in v1.urlpatterns} - {"api-root"}

    assert routed == operations().keys()
    assert routed | TOOLS.keys() == rules.OPERATIONS.keys()


def test_each_admits_the_keys_that_its_rule_names_and_no_others(lineage, ids, programs):
    faults = []
    for outcome, names in ((outcome_over_http, operations()), (outcome_over_mcp, TOOLS)):
        for name in names:
            for who, program in programs.items():
                found = outcome(program, name, ids_for(name, ids, lineage))
                if found not in ({"done"} if who in rules.OPERATIONS[name] else SHUT):
                    faults.append((outcome.__name__, name, who, found))

    assert not faults, "\n".join(map(str, faults))


def test_no_key_moves_a_real_purses_money_or_loosens_it(lineage, ids, programs):
    Wallet.objects.filter(golem__owner=lineage.heir.owner).update(is_purse=True)
    care, writes = programs["care"], set(rules.OWNERS_CARE_KEY.split())
    on_a_golem = {name for name in writes if "{golem_id}" in operations()[name][1]}
    loosening = [
        *((name, None) for name in on_a_golem - rules.WITH_A_REAL_PURSE),
        ("pause_golem", {"paused": False}),
        ("answer_decision", {"approve": True}),
        ("hatch_golem", {"parent_id": lineage.parent.pk}),
    ]

    for name in rules.WITH_A_REAL_PURSE:
        assert outcome_over_http(care, name, ids) == "done", name
    for name, body in loosening:
        assert outcome_over_http(care, name, ids, body) == "forbidden", name
        assert name not in TOOLS or outcome_over_mcp(care, name, ids, body) == "forbidden", name
    letters = InboxLetter.objects.count()
    for message in ("/resume", " \u0001/steer bold", "Be bold", "yes", "Resume trading", "Do it"):
        care.send("post", f"/golems/{ids['golem_id']}/talk", {"message": message})
    assert InboxLetter.objects.count() == letters


def test_no_key_approves_a_burn(lineage, programs):
    plant_question(lineage.heir, 91, "burn")
    path, care = f"/golems/{lineage.heir.pk}/decisions/91", programs["care"]

    for yes in (True, "true", 1):
        assert "approve a burn" in care.send("post", path, {"approve": yes}).json()["detail"]
    assert not lineage.heir.inbox.filter(kind="decide").exists()
    care.post(path, approve=False)
    assert lineage.heir.inbox.get(kind="decide").letter.approve is False


def test_off_the_dev_chain_no_key_sends_on_or_prices_a_paper_golems_art(ids, programs, settings):
    settings.RPC_URL = "http://127.0.0.1:1"
    cheaper = {"settings": {"oneirography": {"base_reserve_usd": 0.1}}}

    assert outcome_over_http(programs["care"], "retire_golem", ids) == "forbidden"
    assert outcome_over_http(programs["care"], "change_settings", ids, cheaper) == "forbidden"
    assert outcome_over_http(programs["care"], "change_settings", ids) == "done"


def test_a_stranger_learns_what_the_pages_tell_strangers(lineage, programs):
    golem, stranger = lineage.parent, programs["stranger"]
    token = golem.tokens.minted().first()
    path, golems = f"/golems/{golem.pk}", Golem.objects.filter(pk=golem.pk)
    seen, events = stranger.get(path), stranger.get(f"{path}/events", limit=200)["items"]

    assert seen["nav"] is None
    assert not {"balance", "strategy", "clocks", "status", "pnl"} & seen.keys()
    public = {name for name, kind in PAYLOAD_TYPES.items() if kind.public is not None}
    assert {each["type"] for each in events} <= public
    assert "funding" not in events[0]["data"]
    assert stranger.get("/events")["items"] == stranger.get("/golems")["items"] == []
    golems.update(shares_nav=True)
    assert stranger.get(path)["nav"] == programs["read"].get(path)["nav"]

    golems.update(hidden=True)
    for each in ("", "/events", "/tokens", "/positions"):
        assert stranger.send("get", path + each).status_code == 404
    assert golem.pk not in [each["id"] for each in stranger.get("/world/golems")["items"]]
    assert token.pk not in [each["id"] for each in stranger.get("/tokens")["items"]]
    assert stranger.get(f"/tokens/{token.pk}")["artist"] == f"Golem #{golem.pk}"
    own = programs["read"].get("/tokens", mine=True)["items"]
    assert [each["artist"] for each in own if each["id"] == token.pk] == [golem.name]


def test_a_tokens_files_are_where_it_says(lineage, programs):
    token = programs["read"].get(f"/golems/{lineage.parent.pk}/tokens")["items"][-1]

    for name in ("page", "image_url", "player_url", "metadata_url"):
        assert Client().get(token[name]).status_code in (200, 302), name
    assert token["standing"]["stage"] == "held"
