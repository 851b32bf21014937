from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.fixtures.wall_clock"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """Outside samples that the repository may not hold. Tests that read them skip without."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared samples are not beside this checkout")
    return folder
