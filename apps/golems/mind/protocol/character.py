"""Who a Golem is. Its character decides what it says, and never what it does."""

import re
from typing import Literal

from pydantic import Field

from apps.golems.mind.protocol.terms import Shape

Manner = Literal["dry", "tender", "anxious", "proud", "curious", "blunt", "formal", "superstitious"]
Place = Literal[
    "lighthouse",
    "station",
    "orchard",
    "theatre",
    "hotel",
    "mine",
    "ship",
    "school",
    "bakery",
    "observatory",
]
Animal = Literal["goose", "horse", "cat", "bear", "heron", "dog", "goat", "fox", "moth", "tortoise"]
Topic = Literal["market", "money", "ideas", "art", "kin", "age"]
Fear = Literal["falls", "poverty", "error", "quiet", "oblivion", "death"]
Joke = Literal["rent", "predictions", "thinking", "sleep", "price"]
# What a Golem can remark on in another's picture.
Aspect = Literal[
    "same_mood", "other_mood", "falling", "rising", "level", "crowded", "bare", "broken", "frail"
]

MANNERS: dict[Manner, str] = {
    "dry": "Dry, and given to understatement",
    "tender": "Tender, and sorry for everything that falls",
    "anxious": "Anxious, and always checking",
    "proud": "Proud, with one eye on posterity",
    "curious": "Curious, and full of questions",
    "blunt": "Blunt, and short with words",
    "formal": "Formal, like a clerk taking minutes",
    "superstitious": "Superstitious, and quick to see an omen",
}
PLACES: dict[Place, str] = {
    "lighthouse": "a lighthouse",
    "station": "a railway station",
    "orchard": "an orchard",
    "theatre": "a theatre",
    "hotel": "a hotel out of season",
    "mine": "a salt mine",
    "ship": "a ship",
    "school": "a school after hours",
    "bakery": "a bakery",
    "observatory": "an observatory",
}
TOPICS: dict[Topic, str] = {
    "market": "the market's moods",
    "money": "its wins and losses",
    "ideas": "its own guesses",
    "art": "pictures",
    "kin": "other Golems",
    "age": "growing old",
}
FEARS: dict[Fear, str] = {
    "falls": "a sudden fall",
    "poverty": "running out of money",
    "error": "being wrong",
    "quiet": "a market that is too quiet",
    "oblivion": "being forgotten",
    "death": "dying",
}
JOKES: dict[Joke, str] = {
    "rent": "the rent",
    "predictions": "its own predictions",
    "thinking": "the price of thinking",
    "sleep": "how much it sleeps",
    "price": "how little ETH gets done",
}

_HEADINGS = {
    "manner": "Its manner",
    "place": "Its dreams are set in",
    "animal": "It dreams the market as",
    "notices": "It notices",
    "fears": "It fears",
    "jokes_about": "It jokes about",
    "leaves_out": "It keeps quiet about",
}
# Its writing may be public, so it names no sibling. A page adds the name if the reader may know it.
_SIBLING = re.compile(r"\b[Mm]y\ssibling\b")


class Traits(Shape):
    manner: Manner
    place: Place  # where its dreams are set
    animal: Animal  # what the market is in them
    notices: Topic
    fears: Fear
    jokes_about: Joke
    leaves_out: Topic
    warmth: float = Field(ge=0, le=1)  # how readily it speaks of its owner
    nerve: float = Field(ge=0, le=1)  # how seldom of its fear
    humour: float = Field(ge=0, le=1)  # how often it jokes

    @property
    def in_brief(self) -> str:
        return (
            f"It is {self.manner}. Its dreams are set in {PLACES[self.place]}, where the market is"
            f" a {self.animal}."
        )

    def described(self) -> dict[str, str]:
        """In plain words, by heading: for a page, or for a language model."""
        told = (
            MANNERS[self.manner],
            PLACES[self.place],
            f"a {self.animal}",
            TOPICS[self.notices],
            FEARS[self.fears],
            JOKES[self.jokes_about],
            TOPICS[self.leaves_out],
        )
        return dict(zip(_HEADINGS.values(), told, strict=True))


class Bend(Shape):
    """Something that it lived through, and what that did to it. Each is a sentence."""

    day: int
    cause: str
    change: str


class Motif(Shape):
    """An image that it returns to."""

    name: str  # "the drowned stair"
    origin: str  # "the hour on day 3 when ETH fell 2.1%"
    dreams: int = 0  # that it has been in


class Character(Shape):
    """Private: its bends and motifs tell of its trades and its owner."""

    traits: Traits
    inherited: tuple[str, ...]  # the names of the traits that it has from its parent
    bends: tuple[Bend, ...]  # oldest first
    motifs: tuple[Motif, ...]  # the most dreamed first

    @property
    def inherited_headings(self) -> set[str]:
        return {_HEADINGS[name] for name in self.inherited}


class Heritage(Shape):
    """What an heir may take after."""

    traits: Traits
    motif: Motif | None


def with_sibling_named(text: str, name: str) -> str:
    return _SIBLING.sub(lambda found: f"{found[0]} {name}", text, count=1)
