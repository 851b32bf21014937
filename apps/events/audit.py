from collections.abc import Iterator

from django.db.models import Count, F, Max, OuterRef, Subquery
from django.db.models.functions import Coalesce

from apps.events.models import GolemEvent, Stream
from apps.events.schema import PAYLOAD_TYPES


def problems() -> Iterator[str]:
    # One statement, so that a heartbeat landing meanwhile cannot look like damage.
    unthinned = GolemEvent.objects.after(OuterRef("golem_id"), OuterRef("thinned_through"))
    kept = unthinned.order_by().values("golem_id")
    streams = Stream.objects.annotate(
        found=Coalesce(Subquery(kept.annotate(n=Count("*")).values("n")), 0),
        newest=Subquery(kept.annotate(n=Max("sequence")).values("n")),
        expected=F("last_sequence") - F("thinned_through"),
    )
    for stream in streams:
        if stream.found != stream.expected or stream.newest not in (None, stream.last_sequence):
            yield (
                f"Golem {stream.golem_id}'s log should hold events {stream.thinned_through + 1}"
                f" to {stream.last_sequence}, but has {stream.found}, ending at {stream.newest}"
            )
    strays = GolemEvent.objects.exclude(type__in=list(PAYLOAD_TYPES))
    for name in strays.values_list("type", flat=True).distinct():
        yield f"the log holds events of an unknown type, {name}"
    versions = GolemEvent.objects.filter(version__gt=1).values_list("type", "version").distinct()
    for name, version in versions:
        if name in PAYLOAD_TYPES and version > PAYLOAD_TYPES[name].upgrades.version:
            yield f"the log holds {name} events of version {version}, from a later release"
