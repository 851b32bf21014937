"""The rules that an owner keeps by name."""

from django.db import transaction

from apps.accounts.models import User
from apps.common.errors import Refusal
from apps.golems.mind.protocol.language import Rule
from apps.trials.models import SavedRule

MOST_SAVED = 50


@transaction.atomic
def save(owner: User, rule: Rule, *, replacing: SavedRule | None = None) -> SavedRule:
    """Under the name of `replacing`, it takes that one's place. Under a new name, it is a copy."""
    if not rule.name:
        raise Refusal("Give the rule a name to save it under.")
    User.objects.select_for_update().get(pk=owner.pk)
    own, definition = SavedRule.objects.filter(owner=owner), rule.model_dump(mode="json")
    saved = own.filter(name=rule.name).first()
    if saved and saved != replacing and saved.definition != definition:
        raise Refusal(f"Another rule has been saved as “{rule.name}”. Choose a new name.")
    if not saved and own.count() >= MOST_SAVED:
        raise Refusal(f"You have saved {MOST_SAVED} rules, which is the most. Remove one.")
    return own.update_or_create(owner=owner, name=rule.name, defaults={"definition": definition})[0]


def remove(saved: SavedRule) -> None:
    saved.delete()
