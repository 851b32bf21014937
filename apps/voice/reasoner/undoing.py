"""The answer to "cancel that", once a command has been carried out: an offer of its opposite."""

from apps.voice import offers
from apps.voice.reasoner import alerts, instructions
from apps.voice.reasoner.answer_context import AnswerContext, Reply

_OPPOSITES = {
    "pause": ("I can lift the pause, and trade again. Shall I?", "/resume"),
    "resume": ("I can pause again. Shall I?", "/pause"),
    "steer": ("I can drop that steer, and follow my own judgement. Shall I?", "/steer steady"),
}
_FINAL = {
    "feed": "I cannot give a meal back. What is left of my money returns to you when I die.",
    "press": "I cannot take that back: a record is public for good.",
    "forget": "I cannot bring that back, but you can tell it to me again.",
    "unalert": "That alert is gone, but you can ask me for it again.",
    "unteach": "That rule is gone, but you can teach it to me again.",
}


def undo(context: AnswerContext) -> Reply:
    command = offers.last_carried_out(context.golem)
    name = command.removeprefix("/").partition(" ")[0]
    if name == "alert" and (waiting := alerts.waiting(context)):
        return alerts.removal(waiting[0])
    if name == "teach":
        return instructions.unteach(context)
    if name in _OPPOSITES and command not in ("/steer dream", "/steer wake", "/steer steady"):
        text, offer = _OPPOSITES[name]
        return Reply(text, "I act only once you confirm.", offer=offer)
    nothing = "There is nothing to undo: nothing was set up, and nothing is waiting for your yes."
    return Reply(_FINAL.get(name, nothing))
