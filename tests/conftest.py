import gc
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = [
    f"tests.fixtures.{name}"
    for name in ("cached_renders", "migrated_home", "seeds", "served", "wall_clock")
]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """One worker takes all that listens in real time, so that no two browsers starve each other.

    Every other file stays on one worker too, which then builds its shared world only once.
    """
    of_the_lineage = {item.path for item in items if "lineage" in item.fixturenames}
    for item in items:
        listens = item.path.parent.name == "browser" and item.path.stem != "test_engine"
        group = "lineage" if item.path in of_the_lineage else item.location[0]
        group = "released" if item.path.parent.name == "released" else group
        item.add_marker(pytest.mark.xdist_group("listening" if listens else group))
    yield
    # The longest go first, so that neither worker is left alone with one at the end.
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "faults", "released"))


def pytest_collection_finish():
    """All that is loaded by now lasts to the end, so the collector need not keep walking it."""
    gc.freeze()


@pytest.fixture(scope="session")
def shared():
    """Outside samples that the repository may not hold. Tests that read them skip without."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared samples are not beside this checkout")
    return folder
