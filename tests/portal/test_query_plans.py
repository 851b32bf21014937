"""SQLite keeps no statistics here, so it plans for a small world just as for a large one."""

import re

from django.db import connection
from django.urls import reverse

from apps.bazaar.collectors.wallets import address_of
from apps.nfts.models import MarketEvent
from apps.portal.layout.menus import GOLEM_PLACES, all_entries

GROWING = "|".join(
    (
        *("chain_log", "chain_transaction", "events_golemevent", "golems_ledgerline"),
        *("golems_record", "nfts_marketevent", "nfts_standing", "nfts_token"),
    )
)
SCAN = re.compile(rf"SCAN ({GROWING})\b")
BY_STATE_ALONE = re.compile(r"SEARCH nfts_token .*\(state=\?\)$")
# These list the whole world's tokens, and tests/bench/world_pages.py times them.
OF_THE_WORLD = {"bazaar", "gallery"}


def scans_by(client, url):
    """The steps, in SQLite's plans for the page's queries, that read all of such a table."""
    asked = []

    def note(execute, sql, parameters, *rest):
        asked.append((sql, parameters))
        return execute(sql, parameters, *rest)

    with connection.execute_wrapper(note):
        assert client.get(url, follow=True).status_code == 200, url
    with connection.cursor() as cursor:
        for sql, parameters in asked:
            if sql.startswith("SELECT"):
                cursor.execute(f"EXPLAIN QUERY PLAN {sql}", parameters)
                steps = [row[-1] for row in cursor.fetchall()]
                yield from filter(SCAN.match, steps)
                if "minted" in (parameters or ()):  # as nearly every token is
                    yield from filter(BY_STATE_ALONE.match, steps)


def test_no_page_of_the_menus_reads_all_of_a_table_that_grows_with_the_world(lineage):
    golem = lineage.parent
    # One who has dealt gets more kinds of notice.
    MarketEvent.objects.update(counterparty=address_of(golem.owner))
    found = {}
    for name, entry in all_entries():
        if entry.audience in ("anyone", "member"):
            url = reverse(f"{name}:index", args=[golem.pk] * (entry.place in GOLEM_PLACES))
            if steps := set(scans_by(lineage.owner, url)):
                found[name] = steps

    assert found.keys() == OF_THE_WORLD, found
