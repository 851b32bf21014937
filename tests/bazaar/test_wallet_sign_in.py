"""Sign-In with Ethereum, through its routes and against a real node."""

import time
from pathlib import Path

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.cache import cache
from django.db import transaction
from django.test import Client
from django.urls import reverse
from eth_account import Account
from eth_account.messages import encode_defunct

from apps.accounts import signups
from apps.accounts.models import LinkedWallet, User
from apps.bazaar.collectors import siwe
from apps.bazaar.collectors.wallets import address_of, addresses_of, practice_wallet_of
from apps.chain.rpc import endpoint
from tests.fixtures.chain import running_dev_chain
from tests.fixtures.golems import person
from tests.fixtures.second_factor import code_for
from tests.portal.conftest import client_of
from tools.assets.contracts import compile_folder

ALICE, BOB = (Account.from_key(bytes([number]) * 32) for number in (1, 2))


@pytest.fixture(scope="module")
def _node(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic(), running_dev_chain() as node:
        yield node
        transaction.set_rollback(True)


@pytest.fixture(autouse=True)
def node(_node, db):
    cache.clear()  # of the rate limit
    return _node


def ask(client, purpose, address):
    return client.post(
        reverse("wallets:challenge"), {"purpose": purpose, "address": address}
    ).json()


def signed(message, *keys):
    return "0x" + "".join(
        key.sign_message(encode_defunct(text=message)).signature.hex() for key in keys
    )


def answer(client, purpose, signature, **more):
    fields = {"purpose": purpose, "signature": signature, **more}
    return client.post(reverse("wallets:prove"), fields).json()


def prove(client, purpose, key=ALICE, **more):
    message = ask(client, purpose, key.address.lower())["message"]
    return answer(client, purpose, signed(message, key), **more)


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()


def test_closed_sign_ups_are_closed_to_wallets_too(client):
    signups.set_open(False)

    assert prove(client, "sign-up") == {"error": "This portal takes no new accounts."}


def test_the_message_names_this_site_this_chain_and_the_checksummed_address(client):
    lines = ask(client, "sign-in", ALICE.address.lower())["message"].splitlines()

    assert lines[:2] == [
        "testserver wants you to sign in with your Ethereum account:",
        ALICE.address,
    ]
    assert lines[5:8] == [
        "URI: http://testserver",
        "Version: 1",
        f"Chain ID: {endpoint.dev_chain_id()}",
    ]


def test_a_linked_wallet_signs_its_account_in_until_it_is_unlinked(client):
    user = person()
    linker = client_of(user)
    assert "No account" in prove(client, "sign-in")["error"]

    prove(linker, "link")
    assert addresses_of(user) == [practice_wallet_of(user).address, ALICE.address]
    assert prove(client, "sign-in", next="/bazaar/") == {"next": "/bazaar/"}
    assert signed_in(client) == user
    assert prove(Client(), "sign-in", next="//elsewhere.example/") == {"next": "/collection/"}

    stranger, visitor = client_of(person("stranger", is_superuser=True)), Client()
    assert "another account" in prove(stranger, "link")["error"]
    assert "Sign in before" in ask(visitor, "link", ALICE.address)["error"]
    for other in (stranger, visitor):
        other.post(reverse("wallets:unlink"), {"address": ALICE.address})
    assert LinkedWallet.objects.get().user == user
    linker.post(reverse("wallets:unlink"), {"address": ALICE.address})
    assert "No account" in prove(Client(), "sign-in")["error"]


def test_a_wallet_does_not_get_past_a_second_factor(client):
    prove(client, "sign-up")
    TOTP.activate(signed_in(client), key := generate_totp_secret())

    asking = prove(again := Client(), "sign-in", next="/bazaar/")["next"]

    assert (asking, signed_in(again)) == (reverse("mfa_authenticate"), None)
    assert again.post(asking, {"code": code_for(key)}).url == "/bazaar/"
    assert signed_in(again) == signed_in(client)


def test_a_wallet_opens_one_account_and_cannot_lock_itself_out(client):
    prove(client, "sign-up")
    prove(again := Client(), "sign-up")
    refused = client.post(reverse("wallets:unlink"), {"address": ALICE.address}, follow=True)

    assert signed_in(client) == signed_in(again) == User.objects.get()
    assert "only way to sign in" in refused.text
    User.objects.update(is_active=False)
    assert "suspended" in prove(Client(), "sign-in")["error"]


def test_a_signature_is_good_once_in_one_session_for_one_purpose(client, monkeypatch):
    def fresh(purpose="sign-up", key=ALICE):
        return signed(ask(client, purpose, ALICE.address)["message"], key)

    assert "not a signature by" in answer(client, "sign-up", fresh(key=BOB))["error"]
    assert "expired" in answer(client, "sign-up", fresh("sign-in"))["error"]
    ask(other := Client(), "sign-up", ALICE.address)
    assert "not a signature by" in answer(other, "sign-up", fresh())["error"]
    late, later = fresh(), time.time() + siwe.VALID_SECONDS + 1
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: later)
        assert "expired" in answer(client, "sign-up", late)["error"]
    assert not User.objects.exists()

    assert "next" in answer(client, "sign-up", good := fresh())
    assert "expired" in answer(client, "sign-up", good)["error"]


@pytest.mark.parametrize(
    "signature", ["", "0xzz", "0x" + "00" * 65, "0x" + "ff" * 64 + "1b", "ab" * 20_000], ids=len
)
def test_nonsense_is_refused_in_a_sentence(client, signature):
    ask(client, "sign-up", ALICE.address)

    assert "signature" in answer(client, "sign-up", signature)["error"]


def test_a_contract_wallet_signs_in_by_erc_1271_and_an_echo_does_not(client, node):
    artifact = compile_folder(Path(__file__).parent)["PairWallet"]
    deployment = node.w3.eth.contract(**artifact).constructor(ALICE.address, BOB.address)
    sent = deployment.transact({"from": node.w3.eth.accounts[0]})
    pair = node.w3.eth.wait_for_transaction_receipt(sent)["contractAddress"]
    identity_precompile = "0x" + "4".zfill(40)

    def attempt(address, *keys):
        return answer(client, "sign-up", signed(ask(client, "sign-up", address)["message"], *keys))

    assert "error" in attempt(pair, ALICE)
    assert "error" in attempt(pair, ALICE, ALICE)
    assert "error" in attempt(identity_precompile, ALICE)
    assert "next" in attempt(pair, ALICE, BOB)
    assert signed_in(client).linked_wallets.get().address == pair


def test_beyond_the_dev_chain_there_is_no_practice_wallet(settings):
    user = person()
    settings.RPC_URL = "http://127.0.0.1:1/secret"
    assert address_of(user) == ""

    user.linked_wallets.create(address=BOB.address)
    assert address_of(user) == BOB.address
