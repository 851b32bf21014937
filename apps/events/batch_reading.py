"""`GolemEvent.objects.after` for many cursors at once, in few queries. The sockets use it."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from apps.events.models import GolemEvent

# SQLite refuses an expression that is a thousand deep.
_SPANS_A_QUERY = 200


class SequenceRange(NamedTuple):
    golem_id: int
    after: int
    through: int

    @property
    def length(self) -> int:
        return self.through - self.after


def read(
    spans: Collection[SequenceRange], among: QuerySet[GolemEvent]
) -> dict[SequenceRange, list[GolemEvent]]:
    """The events of each span, in order."""
    wanted = [span for span in spans if span.length]
    found: defaultdict[int, dict[int, GolemEvent]] = defaultdict(dict)
    for start in range(0, len(wanted), _SPANS_A_QUERY):
        some = wanted[start : start + _SPANS_A_QUERY]
        # As Q objects, these take longer to build than the database takes to answer.
        sql = " OR ".join(["(golem_id = %s AND sequence > %s AND sequence <= %s)"] * len(some))
        numbers = [number for span in some for number in span]
        for event in among.filter(RawSQL(sql, numbers, BooleanField())):
            found[event.golem_id][event.sequence] = event
    return {
        span: [
            event
            for sequence, event in sorted(found[span.golem_id].items())
            if span.after < sequence <= span.through
        ]
        for span in spans
    }
