"""Following an entry back to the dream, episode or ancestor that it came from."""

from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse

from apps.golems import stored_records
from apps.golems.mind.protocol.records import Dream, Entry, Episode, Origin
from apps.golems.models import Golem

LONGEST_CHAIN = 8


class Step(NamedTuple):
    kind: str
    title: str
    url: str


def provenance(golem: Golem, entry: Entry) -> list[Step]:
    """The entry, each entry that it was drawn from, and where the first of them began."""
    entries = [entry]
    while len(entries) < LONGEST_CHAIN:
        parent = stored_records.one(golem.pk, Entry, entries[-1].parent_id)
        if parent is None:
            break
        entries.append(parent)
    steps = [
        Step(
            each.type.replace("_", " "),
            each.title,
            reverse("grimoire:entry", args=[golem.pk, each.id]),
        )
        for each in entries
    ]
    return [*steps, *filter(None, [_source(golem, entries[-1].origin)])]


def _source(golem: Golem, origin: Origin) -> Step | None:
    if origin.kind == "dream" and (dream := stored_records.one(golem.pk, Dream, origin.id)):
        return Step("dream", dream.title, reverse("dreams:dream", args=[golem.pk, dream.id]))
    if origin.kind == "episode" and (episode := stored_records.one(golem.pk, Episode, origin.id)):
        return Step(
            "episode", episode.text, reverse("grimoire:episode", args=[golem.pk, episode.id])
        )
    if origin.kind == "owner":
        return Step("owner", "You taught it this", reverse("playbook:index", args=[golem.pk]))
    if origin.kind == "token" and origin.id:
        return Step("token", f"Token {origin.id}", reverse("tokens:token", args=[origin.id]))
    return _elsewhere(golem, origin)


def _elsewhere(golem: Golem, origin: Origin) -> Step | None:
    if origin.kind == "lethe" and origin.id:
        return Step(
            "lethe", "A stranger left it in Lethe", reverse("lethe:entry", args=[origin.id])
        )
    if origin.kind == "library":
        return Step("library", "Equipped from your Library", reverse("library:index"))
    visible = Golem.objects.filter(Q(hidden=False) | Q(owner_id=golem.owner_id))
    other = visible.only("name").filter(pk=origin.golem_id or 0).first()
    if other is None:
        return None
    if origin.kind == "bloodstain":
        return Step("bloodstain", f"The death of {other}", other.get_absolute_url())
    how = "Inherited from" if origin.kind == "ancestor" else "Learned from its sibling"
    return Step(
        origin.kind, f"{how} {other}", reverse("grimoire:entry", args=[other.pk, origin.id or 0])
    )
