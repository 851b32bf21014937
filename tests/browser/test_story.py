"""A whole life in a real browser, against `bardo up`."""

import re

from playwright.sync_api import expect
from web3 import HTTPProvider, Web3

from apps.chain import contracts
from tests.fixtures.browser import wait_in
from tests.fixtures.player import sources_until_the_engine, watch_sources
from tests.fixtures.portal import Portal, survivors, wait_until

PASSWORD = "a long enough phrase"


def token_uri(portal, token_id):
    chain = portal.ask("chain", "status")
    series = Web3(HTTPProvider(chain["rpc_url"])).eth.contract(
        chain["series"], abi=contracts.factory(contracts.SERIES).abi
    )
    return series.functions.tokenURI(token_id).call()


def sign_up_and_hatch(page, portal):
    page.goto(portal.url)
    page.get_by_role("link", name="Hatch a Golem").first.click()
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Sign Up").click()
    page.get_by_label("Name", exact=True).fill("Ember <b>")
    page.get_by_label("Funding").fill("$25")
    page.get_by_text("Other settings").click()
    short_life = b"[mortality.stochastic]\nhayflick_days = 1\n"
    upload = {"name": "golem.toml", "mimeType": "text/plain", "buffer": short_life}
    page.get_by_label("Settings file").set_input_files(upload)
    page.get_by_role("button", name="Hatch it").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ember <b>")


def test_a_golem_is_born_sings_dies_and_outlasts_a_restart(page, tmp_path):
    portal = Portal(tmp_path / "home")
    frames = []
    watch_sources(page)
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda text: frames.append(text))
    )

    with portal.up("--speed", "auto"):
        (link,) = re.findall(r"/first-operator/\S+", portal.log.read_text())
        assert "Become the operator" in portal.get(link).text
        sign_up_and_hatch(page, portal)
        expect(page.locator("#tick-2")).to_be_visible()
        wait_in(page, lambda: any('"heartbeat.tick"' in frame for frame in frames))

        page.get_by_role("link", name="Market", exact=True).click()
        # The Hearth has such a link too, and shows until the gallery arrives.
        page.locator("#hung").get_by_role("link", name="Birth", exact=True).click()
        expect(page.get_by_role("button", name="Verify it here")).to_be_visible()
        deck = page.locator("[data-deck]")
        page.get_by_role("main").get_by_role("button", name="Play", exact=True).click()
        assert sources_until_the_engine(page) == ["preview", "engine"]

        birth_uri = token_uri(portal, 1)
        metadata = portal.get(f"/ipfs/{birth_uri.removeprefix('ipfs://')}").json()
        page.get_by_role("button", name="Verify it here").click()
        result = page.locator("[data-verify-result]")
        expect(result).to_have_attribute("data-hash", metadata["sonification"]["pcm_sha256"])

        page.get_by_role("link", name="My Golems").click()
        page.locator("#crowd").get_by_role("link", name="Ember <b>").click()
        expect(page.locator(".pulse")).to_be_visible()
        expect(deck).to_have_attribute("data-state", "playing")
        page.get_by_role("button", name="Stop and close the player").click()
        everything = portal.processes()
    assert portal.process.returncode == 0
    assert not survivors(everything)

    # The page is left open: it finds the restarted portal by itself, and sees the death.
    with portal.up("--speed", "max"):
        expect(page.get_by_role("dialog", name="Ember <b>")).to_be_visible()
        page.keyboard.press("Escape")
        page.wait_for_url(re.compile("/memorial/"))
        page.goto(f"{portal.url}/golems/1/")
        expect(page.get_by_role("heading", name="Last words")).to_be_visible()
        expect(page.get_by_role("button", name="Listen live")).to_have_count(0)
        page.get_by_role("link", name="Death", exact=True).click()
        page.wait_for_url(re.compile(r"/tokens/\d+/"))
        death_id = int(page.url.split("/")[-2])
        death_uri = token_uri(portal, death_id)
        assert "Traceback" not in portal.log.read_text()
        everything = portal.processes()
        portal.process.kill()
        assert not survivors(everything)

    with portal.up():
        page.reload()
        expect(page.get_by_text(death_uri).first).to_be_visible()
        assert (token_uri(portal, 1), token_uri(portal, death_id)) == (birth_uri, death_uri)
        wait_until(lambda: portal.get("/healthz").ok)
        assert portal.ask("audit", "--replay") == {"ok": True, "problems": []}
