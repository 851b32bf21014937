import json

import pytest
import web3  # noqa: F401


def test_deep_json_raises_even_with_web3_loaded():
    with pytest.raises(RecursionError):
        json.loads("[" * 200_000)
