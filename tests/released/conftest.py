"""`upgraded` is each release's home, and then its backup, running under today's `bardo up`."""

import shutil
from types import SimpleNamespace

import pytest

from tests.fixtures.portal import Portal
from tests.released.browsing import Browser
from tests.released.homes import RELEASES, built_by


@pytest.fixture(scope="session", params=list(RELEASES))
def released(request):
    return built_by(request.param)


@pytest.fixture(scope="module", params=["home", "backup"])
def upgraded(request, released, tmp_path_factory):
    """Tests share it, and each may move its world on. `at_upgrade` is a copy from before that."""
    folder = tmp_path_factory.mktemp(request.param)
    portal = Portal(folder / "home")
    if request.param == "home":
        shutil.copytree(released.home, portal.home)
        done = portal.run("migrate")
    else:
        done = portal.run("restore", released.backup)
    assert done.returncode == 0, done.stderr
    at_upgrade = Portal(shutil.copytree(portal.home, folder / "at-upgrade"))
    facts = released.facts
    with portal.up("--speed", "1"):
        yield SimpleNamespace(
            portal=portal,
            was_restored=request.param == "backup",
            at_upgrade=at_upgrade,
            facts=facts,
            owner=Browser(portal.url).sign_in(facts["owner"], facts["password"]),
            collector=Browser(portal.url).sign_in(facts["collector"]["name"], facts["password"]),
            visitor=Browser(portal.url),
        )
