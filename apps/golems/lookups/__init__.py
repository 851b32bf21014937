"""What an owner can look up about a Golem, for programs and language models.

Each lookup is a function of a Golem and typed arguments, which only reads. It gives the owner's
view, so its caller must check who is asking. `TOOLS` declares them to a model.
"""

from collections.abc import Callable

from apps.golems.lookups import decisions, dreams, events, grimoire, money, positions, rules, state
from apps.golems.lookups.shapes import Shape
from apps.golems.lookups.tools import Tool

_FUNCTIONS: tuple[Callable[..., Shape], ...] = (
    state.get_state,
    positions.get_positions,
    positions.list_trades,
    positions.list_ranges,
    positions.list_choices,
    money.get_money,
    grimoire.list_grimoire,
    grimoire.get_entry,
    dreams.list_dreams,
    dreams.get_dream,
    rules.get_playbook,
    decisions.list_decisions,
    events.list_recent_events,
)
TOOLS = {function.__name__: Tool(function) for function in _FUNCTIONS}
