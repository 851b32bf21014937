"""Answers to being told what to do. Words do nothing: at most it offers a command to send."""

from decimal import Decimal
from typing import cast

from apps.common.amounts import Amount, amounts_in
from apps.common.errors import Refusal
from apps.golems.inbox import LARGEST_MEAL_DOLLARS, LEAST_MEAL_DOLLARS
from apps.golems.mind import obstacle_to_dreaming, opinion_of_steer
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import SteerChoice
from apps.voice.reasoner.answer_context import AnswerContext, Reply, Source, told
from apps.voice.reasoner.venues import PLAYBOOK
from apps.voice.reasoner.worries import DECISIONS, VAULT
from apps.voice.understanding import Question
from apps.voice.understanding.topics import STEERS

_OPPOSITES = {
    "careful": "bold",
    "bold": "careful",
    "thrifty": "curious",
    "curious": "thrifty",
    "dream": "wake",
    "wake": "dream",
}
_AGAINST = (
    "(?:not|too|less|stop) (?:be |being |go to |take )?(?:so |too )?(?!spending|wasting|thinking)"
)
_FAULTS = {"careful": "reckless|risky", "bold": "timid|coward"}
_GROUNDS = {
    "careful": "I welcome small stakes when I am losing or the market is rough, and not otherwise.",
    "bold": "I welcome large stakes only when I am not losing and the market is not rough.",
    "thrifty": "Thought is worth its price in a rough market, unless I am poor.",
    "curious": "Thought is worth its price while I have half of my money.",
}
_ONLY_WORDS = "Talk alone does nothing, so that no stray sentence can."
_BY_COMMAND = "It takes a command, not a word."
_USUAL_MEAL = Amount(Decimal(10), "dollars")


def _wanted(context: AnswerContext) -> SteerChoice | None:
    question = context.question
    choice = question.first_of(STEERS)
    if choice and question.has(f"{_AGAINST}(?:{STEERS[choice]})"):
        choice = _OPPOSITES.get(choice)
    return cast("SteerChoice | None", choice or question.first_of(_FAULTS))


def steer(context: AnswerContext) -> Reply:
    state, choice = context.state, _wanted(context)
    if choice is None:
        return Reply("I can be steered to be careful, bold, thrifty or curious. Which do you mean?")
    offer = f"/steer {choice}"
    if choice == "dream":
        obstacle = obstacle_to_dreaming(state)
        return Reply(f"I cannot: {obstacle}.") if obstacle else Reply("I could sleep.", offer=offer)
    if choice == "wake":
        if not state.dream:
            return Reply("I am awake.")
        text = "I would rather finish: a dream cut short brings no insight. You may wake me anyway."
        return Reply(text, "I have paid for this dream already.", offer=offer)
    if choice == "steady":
        if not state.steer:
            return Reply("I follow my own judgement already.")
        return Reply(f"I would gladly stop being {state.steer}.", offer=offer)
    if state.steering and state.steer == choice:
        left = words.span(state.steering.until - state.age)
        return Reply(f"I am being {choice} already, for {left} more.")
    agrees, deed, reason = opinion_of_steer(state, choice)
    text = (
        f"I agree that I should {deed}: {reason}. Steer me, and I will for a day."
        if agrees
        else f"I think it a mistake to {deed}: {reason}. If you steer me I will obey, and say so."
    )
    return Reply(text, _GROUNDS[choice], [VAULT], offer)


def order(context: AnswerContext) -> Reply:
    question = context.question
    offers = (
        (
            "pause|(?:stop|hold off|break from|do not) ~(?:trade|trading|buy|buying)",
            "I can stop buying, and trade only in shadow.",
            "/pause",
        ),
        (
            "resume|unpause|(?:start|keep) (?:trading|buying)",
            "I can trade again, if I am paused.",
            "/resume",
        ),
        ("mint|press", "I can press this moment as a record, public for good.", "/press"),
        ("retire|kill yourself", "You may let me go. It cannot be undone.", "/retire"),
    )
    for signs, text, command in offers:
        if question.has(signs):
            return Reply(told(text, _BY_COMMAND), _ONLY_WORDS, offer=command)
    if question.has(r"feed|here is|(?:have|take) (?:\$ )?\d\S*"):
        return _meal(question)
    if question.has("burn|approve|reject"):
        text = "Not on a word. I burn only what I have come to regret, and only with your leave."
        return Reply(text, _ONLY_WORDS, [DECISIONS])
    if question.has("limits?|cage|cap|settings?|strategy"):
        text = "No. Nothing said here changes my limits. You can, in my settings."
        return Reply(text, _ONLY_WORDS, [Source("Settings", "config")])
    if question.has(r"(?:buy|sell) ~(?:when|whenever|if) (?!you )\S+"):
        text = "Not on a word. Write that as a rule and test it, and then teach it to me."
        return Reply(text, _ONLY_WORDS, [PLAYBOOK])
    if question.has("buy|sell|dump|close|short|all in|liquidate|eth|cash out|take profit"):
        text = (
            "No. I buy when a rule of mine fires, and sell at its stop, its target or its time. You"
            " can steer me to be careful or bold, or pause me."
        )
        return Reply(text, _ONLY_WORDS, [PLAYBOOK])
    return Reply("No. Nothing said here can move my money or my art.", _ONLY_WORDS, [VAULT])


def _meal(question: Question) -> Reply:
    """It offers the amount that was said or none, and never a part of it."""
    try:
        said = list(amounts_in(question.typed or question.text))
    except Refusal as doubt:
        return Reply(str(doubt), _ONLY_WORDS)
    if not said and not question.has(r"\d\S*"):
        said = [_USUAL_MEAL]
    meant = {each for each in said if each.unit == "dollars"} or set(said)
    if len(meant) != 1 or (meal := meant.pop()).unit not in ("", "dollars"):
        return Reply("Say how many dollars, as in /feed 10.", _ONLY_WORDS)
    if not LEAST_MEAL_DOLLARS <= meal.value <= LARGEST_MEAL_DOLLARS or meal.value * 100 % 1:
        limits = f"from ${LEAST_MEAL_DOLLARS} to ${LARGEST_MEAL_DOLLARS:,}"
        return Reply(f"A meal is {limits}, in dollars and cents.", _ONLY_WORDS)
    figure = f"{meal.value:.2f}".removesuffix(".00")
    return Reply(told("You may feed me.", _BY_COMMAND), _ONLY_WORDS, offer=f"/feed {figure}")
