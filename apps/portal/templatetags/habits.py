"""What a Golem has found worth paying for, in an onlooker's words."""

from django import template

from apps.golems.mind.protocol.portfolio import HABIT_NAMES, HabitLine
from apps.golems.mind.protocol.terms import Habit

register = template.Library()

# With fewer, the standard error is itself mostly noise.
_LEAST_TRIALS = 5


@register.filter
def habit_name(habit: Habit) -> str:
    return HABIT_NAMES[habit].replace("I hold", "it holds")


@register.filter
def average(line: HabitLine) -> str:
    spent = "spent on the thought" if line.habit in ("glance", "deep_thought") else "staked"
    doubt = f", give or take ${100 * _margin(line):,.2f}" if line.trials > 1 else ""
    return (
        f"it {'gained' if line.mean > 0 else 'lost'} ${100 * abs(line.mean):,.2f} for every $100"
        f" {spent}, after costs{doubt}."
    )


def _margin(line: HabitLine) -> float:
    return 1.96 * line.error


@register.filter
def verdict(line: HabitLine) -> str:
    if line.trials < _LEAST_TRIALS or abs(line.mean) <= _margin(line):
        return "Too close to call."
    return "They have paid." if line.mean > 0 else "They have not paid."
