"""Reading a Library's export back in, here or on another portal."""

import json
from typing import IO, Annotated, Self, get_args

from django.db import transaction
from pydantic import ConfigDict, Field, ValidationError, field_validator, model_validator

from apps.common.errors import Refusal
from apps.common.rate_limits import Limit
from apps.golems.mind.protocol import cues
from apps.golems.mind.protocol.terms import Claim, WrittenMethod
from apps.world import library
from apps.world.lessons import Lesson
from apps.world.models import LibraryEntry

IMPORTS = Limit(20, "imports", "an hour")
LARGEST_BYTES = 16 * 2**20
MOST_ENTRIES = 5000
LONGEST_CLAIM_HOURS = 24

_Words = Annotated[str, Field(min_length=1, pattern=r"^[^\x00]*$")]


class _Imported(Lesson):
    """Its track record is left behind, since anyone can edit a file."""

    model_config = ConfigDict(extra="ignore")

    title: _Words = Field(max_length=160)
    text: _Words = Field(max_length=2000)

    @field_validator("claim")
    @classmethod
    def _can_be_tested(cls, claim: Claim | None) -> Claim | None:
        if claim is None:
            return None
        coined = set(claim.cues) - cues.CUES.keys()
        if not (1 <= len(claim.cues) <= 2 and len(coined) <= 1 and all(map(cues.is_cue, coined))):
            raise ValueError(
                f"it needs one cue or two, of {', '.join(cues.CUES)}. One may instead be a cue"
                " that a Golem can coin, such as rsi(8) < 30"
            )
        if not 1 <= claim.hours <= LONGEST_CLAIM_HOURS:
            raise ValueError(f"its hours run from 1 to {LONGEST_CLAIM_HOURS}")
        return claim._replace(cues=cues.in_order(claim.cues))

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.type == "heuristic") != (self.method is not None):
            raise ValueError("a heuristic has a method, and no other entry has")
        if (self.method in (None, "intuition")) != (self.claim is not None):
            raise ValueError("every entry has a claim, but for a named strategy or a written rule")
        if (self.method in get_args(WrittenMethod)) != (self.rule is not None):
            raise ValueError("a taught heuristic or a variation has a rule, and no other entry has")
        return self


def import_file(owner_id: int, file: IO[bytes]) -> tuple[int, int]:
    """How many entries it held, and how many of them the Library lacked."""
    IMPORTS.spend(owner_id)
    lessons = read(file.read(LARGEST_BYTES + 1))
    return len(lessons), store(owner_id, lessons)


def read(data: bytes) -> list[Lesson]:
    """Give it one byte more than `LARGEST_BYTES`, if there is one."""
    if len(data) > LARGEST_BYTES:
        raise Refusal(f"A Library's export may have {LARGEST_BYTES // 2**20} MB.")
    match _parsed(data):
        case {"format": "bardo-library", "version": library.EXPORT_FORMAT, "entries": [*entries]}:
            # Golems deposit past the limit, so a full Library's export can hold more.
            unheld = sum(not (isinstance(each, dict) and each.get("held_by")) for each in entries)
            if max(unheld, len(entries) - unheld) > MOST_ENTRIES:
                raise Refusal(f"A Library may have {MOST_ENTRIES:,} entries.")
            return [_lesson(number, entry) for number, entry in enumerate(entries, 1)]
        case {"format": "bardo-library", "version": int(version)} if (
            version > library.EXPORT_FORMAT
        ):
            raise Refusal("That export was made by a newer portal than this one.")
        case {"format": "bardo-library", "version": str()}:
            raise Refusal("That export's version is in quotes, and must be a number.")
    raise Refusal("That is not a Library's export: it lacks its format, version or entries.")


@transaction.atomic
def store(owner_id: int, lessons: list[Lesson]) -> int:
    """All or none. Returns how many the Library lacked."""
    new = library.shelve(owner_id, lessons, LibraryEntry.Source.IMPORTED)
    held = LibraryEntry.objects.filter(owner_id=owner_id).count()
    if new and held > max(MOST_ENTRIES, len(lessons)):
        raise Refusal(f"That would take your Library past {MOST_ENTRIES:,} entries.")
    if new and len(library.export_file(owner_id)) > LARGEST_BYTES:
        raise Refusal(
            f"That would take your Library past {LARGEST_BYTES // 2**20} MB, and its export could"
            " not be imported again."
        )
    return len(new)


def _parsed(data: bytes) -> object:
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        fault = "it is not text in UTF-8"
    except json.JSONDecodeError as error:
        fault = f"it goes wrong at line {error.lineno:,}, column {error.colno:,}"
    except (RecursionError, ValueError):
        fault = "it is nested too deeply, or has too long a number"
    raise Refusal(
        f"That file is not JSON: {fault}. Choose the bardo-library.json that a Library exported."
    )


def _lesson(number: int, entry: object) -> Lesson:
    try:
        return _Imported.model_validate(entry)
    except ValidationError as error:
        fault = error.errors()[0]
        place = f", {fault['loc'][0]}" if fault["loc"] else ""
        raise Refusal(
            f"Entry {number}{place}: {fault['msg'].removeprefix('Value error, ')}."
        ) from None
