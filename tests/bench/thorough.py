"""The tests that CI has no time for."""

import sys

import pytest


def main():
    return pytest.main(["-m", "thorough"]) == pytest.ExitCode.OK


if __name__ == "__main__":
    sys.exit(not main())
