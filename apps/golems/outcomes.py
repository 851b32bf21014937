"""Writing down what ticks did."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from apps.events import log
from apps.golems import archive, mind
from apps.golems.mind.records import Entry
from apps.golems.models import Golem, Intent, LedgerLine, Mind, Record


def wake(row: Mind) -> mind.State:
    """The stored state. Its Grimoire is read only if a tick comes to need it."""
    kept = partial(archive.newest, row.golem_id, Entry, status__in=["tentative", "active"])
    return mind.load_state(bytes(row.state), lambda: reversed(kept()))


def mind_fields(state: mind.State) -> dict[str, Any]:
    return {
        "state": mind.dump_state(state),
        "due_at": state.due_at if state.alive else None,
        "vitals": mind.vitals(state).model_dump(mode="json"),
    }


def write(golem_id: int, outcomes: Sequence[mind.Outcome]) -> None:
    """Runs in the transaction that stores the state which these outcomes led to."""
    log.append(
        golem_id,
        [log.Happening(each.tick, each.at, event) for each in outcomes for event in each.events],
    )
    LedgerLine.objects.bulk_create(
        LedgerLine(golem_id=golem_id, tick=each.tick, at=each.at, **posting.model_dump())
        for each in outcomes
        for posting in each.postings
    )
    latest = {(record.kind, record.id): record for each in outcomes for record in each.records}
    Record.objects.bulk_create(
        (
            Record(
                golem_id=golem_id,
                kind=record.kind,
                number=record.id,
                at=record.at,
                data=record.model_dump(mode="json"),
            )
            for record in latest.values()
        ),
        update_conflicts=True,
        unique_fields=["golem", "kind", "number"],
        update_fields=["at", "data"],
    )
    if intents := [intent for each in outcomes for intent in each.intents]:
        # The rack is captured with the moment: a later edit must not change the token.
        rack = Golem.objects.values_list("rack", flat=True).get(pk=golem_id)
        Intent.objects.bulk_create(
            Intent(
                golem_id=golem_id,
                kind=intent.kind,
                key=intent.key,
                payload=intent.model_dump(mode="json")
                | ({"rack": rack} if isinstance(intent, mind.Mint) else {}),
            )
            for intent in intents
        )
