"""`python -m tests.released` builds each release's home, and prints where it is."""

from tests.released.homes import RELEASES, built_by

for release in RELEASES:
    print(built_by(release).folder)
