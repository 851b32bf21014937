"""A portal that has wallets never makes new secrets, and loses no work while they are away."""

import shutil

import pytest

from apps.chain import home_secrets
from apps.chain.models import Chain, Wallet
from apps.chain.rpc import endpoint
from apps.chain.wallets import KeyUnavailable, create_wallet
from apps.common.home import SECRETS, Home, MissingSecret
from apps.nfts import minting
from apps.nfts.models import Token
from apps.operations import health
from apps.operations.launch import preparing
from tests.fixtures.golems import begin_world, hatch, person


@pytest.fixture
def secrets_folder(settings, tmp_path):
    folder = settings.HOME.folder("secrets")
    shutil.copytree(folder, tmp_path / "kept")
    yield folder
    shutil.copytree(tmp_path / "kept", folder, dirs_exist_ok=True)


def test_a_new_home_makes_them_all_at_once(settings, tmp_path):
    settings.HOME, settings.DATABASE_URL = Home(tmp_path), ""
    assert len(home_secrets.signing_key()) == 64
    assert all(map(settings.HOME.has_secret, SECRETS))


def test_a_mint_waits_for_lost_secrets_and_none_is_made(dev_chain, secrets_folder, tmp_path):
    begin_world()
    golem, signing_key = hatch(), home_secrets.signing_key()
    secrets_folder.rename(tmp_path / "away")

    minting.sweep()

    assert "secrets/wallets is missing" in golem.tokens.get(state="stored").trouble
    assert not health.parts()["secrets"].ok
    assert home_secrets.signing_key() == signing_key
    assert endpoint.dev_chain_id() == Chain.current().chain_id
    with pytest.raises(KeyUnavailable):
        create_wallet()
    with pytest.raises(MissingSecret):
        home_secrets.read("django")
    assert not secrets_folder.exists()

    (tmp_path / "away").rename(secrets_folder)
    Token.objects.update(due_at=golem.wallet.created_at)
    minting.sweep()
    assert golem.tokens.minted().exists()
    assert health.parts()["secrets"].ok


@pytest.mark.parametrize(("content", "words"), [("0" * 64, "was not sealed"), ("", "is damaged")])
def test_no_wallet_is_sealed_with_a_changed_secret(db, secrets_folder, content, words):
    create_wallet()
    (secrets_folder / "wallets").write_text(content)
    with pytest.raises(KeyUnavailable, match=words):
        create_wallet()
    assert Wallet.objects.count() == 1


def test_a_start_says_when_it_has_replaced_the_signing_secret(db, secrets_folder):
    said = []
    person()
    (secrets_folder / "django").unlink()
    for _ in range(2):
        preparing._renew_signing_secret(said.append)
    assert ["Everyone must sign in again" in line for line in said] == [True]
