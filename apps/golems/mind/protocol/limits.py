"""Numbers from the mind's rules that other apps quote or keep to."""

from apps.golems.mind.protocol.terms import HOUR

CURATOR_CYCLE_TICKS = 50
MOST_RULES = 12  # heuristics in a Playbook, besides written rules
SHAMEFUL = 0.2  # a dream that it rates under this may be regretted
TERMINAL_SECONDS = 6 * HOUR  # in the Terminal phase, before death
