import gc
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from hypothesis import settings

pytest_plugins = [
    f"tests.fixtures.{name}"
    for name in ("cached_renders", "migrated_home", "seeds", "served", "wall_clock")
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")


# These hear sound in real time. One worker takes them all, so that no two starve each other.
LISTENING = ("test_player", "test_player_token_page", "test_rack", "test_story")
# The longest go first, so that no worker is left alone with one at the end.
LONGEST = ("listening", "released", "browser", "lineage", "faults")


def group_of(path, of_the_lineage):
    """The files of a group stay on one worker, which builds what they share only once."""
    if path.parent.name == "browser" and path.stem in LISTENING:
        return "listening"
    if path.parent.name in LONGEST:
        return path.parent.name
    return "lineage" if path in of_the_lineage else f"{path.parent.name}/{path.stem}"


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    of_the_lineage = {item.path for item in items if "lineage" in item.fixturenames}
    groups = {item.path: group_of(item.path, of_the_lineage) for item in items}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups[item.path]))
    yield
    places = {group: place for place, group in enumerate(LONGEST)}
    items.sort(key=lambda item: places.get(groups[item.path], len(places)))


def pytest_collection_finish():
    """All that is loaded by now lasts to the end, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(20_000)


@receiver(post_migrate)
def forget_rate_limits(app_config, using, **details):
    """The flush after a transactional test sends this. It spares their table, having no model."""
    if (app_config.label, using) == ("common", "default"):
        cache.clear()


@pytest.fixture(scope="session")
def shared():
    """Outside samples that the repository may not hold. Tests that read them skip without."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared samples are not beside this checkout")
    return folder
