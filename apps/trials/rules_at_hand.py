"""The rules that an owner can teach a Golem: those saved, and those tested lately."""

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.taught import key_of

_TESTS_OFFERED = 3


def offered(owner: User, *wanted: str) -> dict[str, Rule]:
    """By `key_of`: the saved ones, the last few tested, and any other tested one that is wanted."""
    rules = {key_of(saved.rule): saved.rule for saved in owner.saved_rules.order_by("name")}
    for place, test in enumerate(owner.backtests.only("owner", "definition").order_by("-pk")):
        if place < _TESTS_OFFERED or key_of(test.rule) in wanted:
            rules.setdefault(key_of(test.rule), test.rule)
    return rules


def find(owner: User, key: str) -> Rule:
    if rule := offered(owner, key).get(key):
        return rule
    raise Refusal("That rule has since been changed or removed. Choose it again.")
