"""What an earlier release stored opens whole, lives on, verifies and audits clean."""

import html
import json
import re

from tests.fixtures.crawling import crawl, shape_of
from tests.fixtures.portal import Portal, wait_until

# Rows that no upgrade may lose or change, and the columns that each release gave them.
KEPT = {
    "chain_wallet": "id, address",
    "events_golemevent": "golem_id, sequence, tick, at, type",
    "golems_golem": "id, name, owner_id, parent_id, seed, born_at, died_at",
    "golems_inboxletter": "id, golem_id, kind, read_at",
    "golems_ledgerline": "id, golem_id, source, target, amount",
    "golems_mark": "golem_id, key",
    "golems_record": "golem_id, kind, number, at",
    "achievements_unlock": "owner_id, key",
    "knowledge_payment": "id, amount, state",
    "nfts_token": "id, golem_id, occasion, title",
    "purses_movement": "purse_id, number, usdc, weth",
    "voice_exchange": "golem_id, said, reply",
    "world_libraryentry": "id, owner_id",
}
KEPT_VITALS = ("alive", "tick", "age_seconds", "nav", "pnl", "position", "playbook", "pad")


def vitals_in(portal):
    rows = portal.rows("SELECT golem_id, vitals FROM golems_mind")
    return {golem_id: json.loads(vitals) for golem_id, vitals in rows}


def test_the_upgrade_loses_no_row_and_moves_no_mind(released, upgraded):
    before, after = Portal(released.home), upgraded.at_upgrade
    for table, columns in KEPT.items():
        query = f"SELECT {columns} FROM {table} ORDER BY {columns}"
        assert after.rows(query) == before.rows(query) != [], table
    now = vitals_in(after)
    for golem_id, then in vitals_in(before).items():
        assert [now[golem_id][name] for name in KEPT_VITALS] == [then[name] for name in KEPT_VITALS]


def test_every_kind_of_page_opens(upgraded):
    """For every Golem. A backup holds the same rows, so there one Golem will do for each kind."""

    def shape(link):
        path = link.partition("?")[0]
        return re.sub(r"\d+", "", path) if upgraded.was_restored else shape_of(path)

    answers = {
        url: page.status_code for url, page in crawl(upgraded.owner, of_each_shape=1, shape=shape)
    }

    # A listing's entry asks for payment.
    assert {url: status for url, status in answers.items() if status not in (200, 402)} == {}
    for golem_id in upgraded.facts["golems"].values():
        assert upgraded.visitor.get(f"/golems/{golem_id}/").status_code == 200
    assert sum(url.endswith("/vault/") for url in answers) == (1 if upgraded.was_restored else 4)
    for token_id in upgraded.facts["tokens"]:
        assert upgraded.visitor.get(f"/tokens/{token_id}/").status_code == 200
    talk = html.unescape(
        upgraded.owner.get(f"/golems/{upgraded.facts['golems']['artist']}/talk/").text
    )
    assert all(said in talk for said in upgraded.facts["said"])


def test_an_unshared_dream_s_words_are_for_its_owner_alone(upgraded):
    token_id, artist = upgraded.facts["dream_token"], upgraded.facts["golems"]["artist"]
    page, log = f"/tokens/{token_id}/", f"/golems/{artist}/log/?subject=oneirography"
    ((title, journal, is_disclosed),) = upgraded.at_upgrade.rows(
        "SELECT title, payload ->> 'journal', is_disclosed FROM nfts_token"
        f" JOIN golems_intent ON golems_intent.id = intent_id WHERE nfts_token.id = {token_id}"
    )
    told = html.unescape(upgraded.owner.get(page).text)

    assert is_disclosed
    assert (title in told, journal in told) == (True, True)
    for url in (page, log, "/gallery/"):
        shown = html.unescape(upgraded.visitor.get(url).text)
        assert (title in shown, journal in shown) == (False, False), url


def test_a_library_export_is_read(released, upgraded):
    export = (released.folder / "library.json").read_bytes()

    upgraded.collector.submit("/library/", "/library/import/", {}, {"export": export})

    held = json.loads(upgraded.collector.get("/library/export.json").text)["entries"]
    assert {each["title"] for each in json.loads(export)["entries"]} <= {
        each["title"] for each in held
    }


def test_what_was_waiting_is_finished_and_the_audit_is_clean(upgraded):
    portal, facts, owner = upgraded.portal, upgraded.facts, upgraded.owner
    golems, before = facts["golems"], vitals_in(upgraded.at_upgrade)
    deciding = f"/golems/{golems['artist']}/decisions/{facts['burn']['decision']}/"

    def holder(token_id):
        return portal.rows(f"SELECT holder FROM nfts_standing WHERE token_id = {token_id}")[0][0]

    def has_sold(name):
        trades = vitals_in(portal)[golems[name]]["counts"]["trades"]
        return trades > before[golems[name]]["counts"]["trades"]

    owner.submit("/decisions/", deciding, {"answer": "approve"})
    owner.submit("/operator/", "/operator/speed/", {"speed": "max"})
    wait_until(lambda: has_sold("trader") and has_sold("on_chain"), 300)
    wait_until(lambda: holder(facts["auction"]) == facts["collector"]["address"], 300)
    owner.submit("/operator/", "/operator/speed/", {"speed": "1"})

    assert int(holder(facts["burn"]["token"]), 16) == 0
    assert vitals_in(portal)[golems["heir"]]["tick"] > before[golems["heir"]]["tick"]
    assert portal.ask("audit", "--replay") == {"ok": True, "problems": []}


def test_its_tokens_verify(upgraded):
    """A dream and a death mask, which between them have every kind of file."""
    for token_id in (upgraded.facts["dream_token"], upgraded.facts["auction"]):
        verdict = upgraded.portal.ask("token", "verify", token_id)
        assert verdict["ok"], verdict


def test_an_exported_token_verifies(released, tmp_path):
    assert Portal(tmp_path / "home").ask("token", "verify", released.folder / "token")["ok"]
