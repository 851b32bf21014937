"""What passes between Golems: knowledge, the credit for it, and moods.

A reader's mind tells of what it took and how that fared. The world then writes the `legacy`
events into the author's own log, whether or not the author still lives.
"""

from apps.events.schema import Link, Payload
from apps.golems.mind.protocol.events.base import Narrated, record_link
from apps.golems.mind.protocol.terms import Channel, Pad

_READERS: dict[Channel, str] = {
    "clade": "A sibling",
    "lethe": "A stranger's Golem",
    "library": "A Golem that was given it from your Library",
    "ancestor": "An heir",
}


class LoreTaken(Narrated):
    """`entry_ids` are its own new entries, and `source_ids` their numbers where they came from."""

    marks_unread = ("grimoire",)

    entry_ids: tuple[int, ...]
    source_ids: tuple[int, ...]

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:entry", golem_id, next(iter(self.entry_ids), None))


class CladeTaught(LoreTaken):
    type = "clade.knowledge_received"

    sibling_id: int
    hue: float  # the sibling's


class LetheDrunk(LoreTaken):
    type = "lethe.knowledge_received"
    urgency = "minor"


class LibraryEquipped(LoreTaken):
    type = "library.equipped"


class Borrowed(Narrated):
    """News of an entry that another Golem wrote. Lethe names no author."""

    urgency = "minor"

    channel: Channel
    entry_id: int
    source_id: int
    author_id: int | None
    dream_born: bool

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:entry", golem_id, self.entry_id)


class BorrowedJudged(Borrowed):
    """Later prices gave their verdict, or changed it."""

    type = "grimoire.borrowed_judged"

    validated: bool


class BorrowedUsed(Borrowed):
    """For the first time, it staked money on the entry or held money back because of it."""

    type = "grimoire.borrowed_used"


class Credit(Payload):
    """Once for each entry and reader. `entry_id` is the author's own."""

    sealed = frozenset({"reader_id"})
    marks_unread = ("lineage",)

    channel: Channel
    entry_id: int
    title: str
    reader_id: int
    dream_born: bool

    def link(self, golem_id: int) -> Link | None:
        return record_link("grimoire:entry", golem_id, self.entry_id)


class EntryValidated(Credit):
    type = "legacy.entry_validated"

    def sentence(self) -> str:
        return f"{_READERS[self.channel]} found “{self.title}” borne out by prices."


class EntryUsed(Credit):
    type = "legacy.entry_used"

    bequeathed: bool  # the author had died, and the entry was in its death bundle

    def sentence(self) -> str:
        return f"{_READERS[self.channel]} acted on “{self.title}”."


class Stirred(Payload):
    """An hour ended in a feeling of its own that is strong enough to spread."""

    type = "clade.stirred"
    routine = True

    pad: Pad

    def sentence(self) -> str:
        feeling = "excitement" if self.pad.pleasure > 0 else "alarm"
        return f"Its {feeling} is strong enough for siblings to feel."


class MoodCaught(Narrated):
    type = "clade.mood_caught"
    urgency = "minor"

    sibling_ids: tuple[int, ...]
    shift: Pad
