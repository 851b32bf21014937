"""`/` commands in a conversation. Each is a button by another name, and runs the button's code."""

from difflib import get_close_matches

from apps.common.errors import Refusal
from apps.golems.mind.protocol.letters import STEER_CHOICES
from apps.golems.models import Golem
from apps.portal.care import buttons
from apps.voice import conversation
from apps.voice.models import Exchange
from apps.voice.reasoner.answer_context import Source

USAGE = {
    "/feed 10": "Feed it dollars, if its money is paper.",
    "/steer careful": f"Or {', '.join(name for name in STEER_CHOICES if name != 'careful')}.",
    "/pause": "Stop it buying.",
    "/resume": "Let it trade again.",
    "/press A title": "Mint this moment, for all to see.",
    "/decide": "Go to what it has asked you.",
    "/retire": "Let it go. You are asked to confirm.",
}
# What cannot be undone is decided on its own page, beside the evidence.
_DECIDING = ("Read its reasons, and answer it there.", Source("Decisions", "decisions"))
_ELSEWHERE = {
    "retire": (
        "That cannot be undone, so it has a page of its own.",
        Source("Let it go", "retire"),
    ),
    "decide": _DECIDING,
    "approve": _DECIDING,
    "reject": _DECIDING,
}
_NAMES = ("feed", "steer", "pause", "resume", "press", "help", *_ELSEWHERE, *STEER_CHOICES)


def run(golem: Golem, said: str) -> Exchange:
    name, _, rest = said.removeprefix("/").strip().partition(" ")
    name = name.casefold()
    if name in ("help", ""):
        return conversation.keep(golem, said, f"The commands are {', '.join(USAGE)}.")
    if name in _ELSEWHERE:
        text, page = _ELSEWHERE[name]
        return conversation.keep(golem, said, text, sources=[page])
    try:
        letter, notice = buttons.perform(golem, *_button(name, rest))
    except Refusal as refusal:
        return conversation.keep(golem, said, str(refusal), refused=True)
    return conversation.keep(golem, said, notice, letter=letter)


def _button(name: str, rest: str) -> tuple[str, dict[str, str]]:
    """The button that a command stands for, and what its form would have posted."""
    match name:
        case "feed" if rest:
            return "feed", {"amount": rest}
        case "feed":
            raise Refusal("Say how much, as in /feed 10.")
        case "steer" if rest.casefold() in STEER_CHOICES:
            return "steer", {"choice": rest.casefold()}
        case "steer":
            raise Refusal(f"Follow /steer with one of {', '.join(STEER_CHOICES)}.")
        case "pause" | "resume":
            return "pause", {"paused": str(name == "pause")}
        case "press":
            return "press", {"title": rest}
        case _ if name in STEER_CHOICES:
            return "steer", {"choice": name}
    near = get_close_matches(name, _NAMES, n=1)
    hint = f"Did you mean /{near[0]}?" if near else "/help lists them."
    raise Refusal(f"There is no command /{name}. {hint}")
