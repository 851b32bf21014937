"""Choosing among an owner's rules."""

from typing import Any

from django import forms

from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.taught import MOST_TAUGHT, title_of


class RuleChoices(forms.CheckboxSelectMultiple):
    option_template_name = "playbook/rule_choice.html"

    def __init__(self, rules: dict[str, Rule]) -> None:
        super().__init__()
        self.rules = rules

    def create_option(self, name: str, value: Any, *args: Any, **more: Any) -> dict[str, Any]:
        return super().create_option(name, value, *args, **more) | {"rule": self.rules[value]}


class RulesField(forms.MultipleChoiceField):
    """Its clean value is the rules themselves."""

    def __init__(self, rules: dict[str, Rule], initial: list[str]) -> None:
        self.rules = rules
        super().__init__(
            choices={key: title_of(rule) for key, rule in rules.items()},
            initial=initial,
            required=False,
            widget=RuleChoices(rules),
            label="Teach it your rules",
            help_text=f"Up to {MOST_TAUGHT}. Each starts in shadow, and must earn its stake.",
            error_messages={"invalid_choice": "One has since been changed or removed."},
        )

    def clean(self, value: object) -> list[Rule]:
        return [self.rules[key] for key in super().clean(value)]
