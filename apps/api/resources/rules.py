from typing import Annotated, Self

from pydantic import Field, model_validator

from apps.accounts.models import ApiKey
from apps.api import access
from apps.api.inputs import Input, example
from apps.api.operations import GolemId, of_own_golem
from apps.api.resources.care import Receipt, receipt
from apps.api.routing import Resource
from apps.common.errors import NotFound
from apps.golems import teaching
from apps.golems.lookups.paging import USUAL, Cursor, Id, Page, PageSize, newest_first
from apps.golems.lookups.rules import WrittenRule, get_playbook, written
from apps.golems.lookups.shapes import Shape
from apps.golems.mind.protocol.language import WORDS, Rule, english, parse
from apps.golems.mind.protocol.language.vocabulary import usage
from apps.trials import models, saved_rules

resource = Resource("Rules", "Trading rules in the rule language: saving them, and teaching them.")

_DIPS = {"name": "Dips", "buy": "rsi(14) < 30", "sell": "rsi(14) > 60"}


class RuleChoice(Input):
    """Give one of the two."""

    model_config = example(rule=_DIPS)

    rule: Rule | None = None
    rule_id: Id | None = Field(None, description="Of a rule that you have saved.")

    @model_validator(mode="after")
    def _check_is_one(self) -> Self:
        if (self.rule is None) == (self.rule_id is None):
            raise ValueError("Give either rule or rule_id")
        return self

    def chosen_by(self, key: ApiKey) -> Rule:
        return self.rule or _saved(key, self.rule_id).rule


class RuleText(Input):
    model_config = example(rule=_DIPS)

    rule: Rule


class SavedRule(WrittenRule):
    id: int


class SavedRulePage(Page[SavedRule]):
    pass


class RuleReceipt(Receipt):
    rule: WrittenRule


class Word(Shape):
    usage: str
    reading: str
    kind: str = Field(description="`number` or `condition`.")


class Vocabulary(Shape):
    words: list[Word]


class Removal(Shape):
    id: int = Field(description="Of what was removed.")


@resource.reads("/rules/vocabulary")
def get_vocabulary(key: ApiKey) -> Vocabulary:
    """The words of the rule language.

    Join them with arithmetic, comparisons, `and`, `or` and `not`, as in
    `rsi(14) < 30 and close > sma(200)`.
    """
    return Vocabulary(
        words=[
            Word(usage=usage(name), reading=english(parse(usage(name), word.kind)), kind=word.kind)
            for name, word in WORDS.items()
        ]
    )


@resource.reads("/rules/check", method="POST")
def check_rule(key: ApiKey, body: RuleText) -> WrittenRule:
    """How a rule reads in English, or where its mistakes are. Nothing is stored."""
    return written(body.rule)


@resource.reads("/rules")
def list_rules(key: ApiKey, cursor: Cursor = None, limit: PageSize = USUAL) -> SavedRulePage:
    """The rules that you have saved, newest first."""
    rules = newest_first(key.user.saved_rules.all(), cursor)[: limit + 1]
    return SavedRulePage.first(limit, map(_shown, rules))


@resource.writes("/rules", statuses={201: SavedRule})
def save_rule(key: ApiKey, body: RuleText) -> SavedRule:
    """Save a rule under its name, which must be new."""
    return _shown(saved_rules.save(key.user, body.rule))


@resource.reads("/rules/{rule_id}")
def get_rule(key: ApiKey, rule_id: Id) -> SavedRule:
    """One rule that you have saved."""
    return _shown(_saved(key, rule_id))


@resource.writes("/rules/{rule_id}", method="PUT")
def replace_rule(key: ApiKey, rule_id: Id, body: RuleText) -> SavedRule:
    """Under the same name, it takes the saved rule's place. Under a new name, it is a copy."""
    return _shown(saved_rules.save(key.user, body.rule, replacing=_saved(key, rule_id)))


@resource.writes("/rules/{rule_id}", method="DELETE")
def remove_rule(key: ApiKey, rule_id: Id) -> Removal:
    """Remove a saved rule. A Golem that was taught it keeps it."""
    saved_rules.remove(_saved(key, rule_id))
    return Removal(id=rule_id)


resource.reads("/golems/{golem_id}/rules")(of_own_golem(get_playbook))


@resource.writes("/golems/{golem_id}/rules")
def teach_rule(key: ApiKey, golem_id: GolemId, body: RuleChoice) -> RuleReceipt:
    """Teach a rule to a Golem with paper money. It stakes nothing on it until it has paid."""
    golem, rule = access.on_paper(key, golem_id), body.chosen_by(key)
    teaching.teach(golem, rule)
    return RuleReceipt.of(receipt(golem), rule=written(rule))


@resource.writes("/golems/{golem_id}/rules/{rule_key}", method="DELETE")
def take_back_rule(
    key: ApiKey,
    golem_id: GolemId,
    rule_key: Annotated[str, Field(max_length=24, description="The rule's `key`.")],
) -> RuleReceipt:
    """Have a Golem with paper money give up a written rule."""
    golem = access.on_paper(key, golem_id)
    return RuleReceipt.of(receipt(golem), rule=written(teaching.take_back(golem, rule_key)))


def _saved(key: ApiKey, rule_id: int | None) -> models.SavedRule:
    if saved := key.user.saved_rules.filter(pk=rule_id or 0).first():
        return saved
    raise NotFound(f"You have saved no rule {rule_id}.")


def _shown(saved: models.SavedRule) -> SavedRule:
    return SavedRule.of(written(saved.rule), id=saved.pk)
