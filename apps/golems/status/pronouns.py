"""The words that differ between "It is dreaming" and "I am dreaming"."""

from typing import NamedTuple


class Pronouns(NamedTuple):
    It: str
    it: str
    obj: str  # as the object of a verb
    Its: str
    its: str
    is_: str
    has: str
    needs: str


THIRD_PERSON = Pronouns("It", "it", "it", "Its", "its", "is", "has", "needs")
FIRST_PERSON = Pronouns("I", "I", "me", "My", "my", "am", "have", "need")
