"""Answers on the rules that it trades by: its own, and its owner's."""

from apps.golems.mind import SIGNALS
from apps.golems.mind.protocol import cues, words
from apps.voice.reasoner import trades
from apps.voice.reasoner.answer_context import (
    NOTHING_MORE,
    PLAYBOOK,
    AnswerContext,
    Reply,
    Source,
    made,
    told,
)

_IN_SHADOW_FIRST = "A rule is tried in practice first, with no money at stake."


def taught(context: AnswerContext) -> Reply:
    """Its owner's rules, and then its variations of them."""
    written = [line for line in context.vitals.playbook if line.opinion]
    line = context.at_place(sorted(written, key=lambda line: line.method != "taught"))
    if line is None:
        untaught = "You have taught me no rule. Tell me one, such as “buy when rsi is under 30”."
        if context.golem.inbox.filter(read_at=None, kind="reconfigure").exists():
            untaught = (
                "I take it up at my next heartbeat. It must do well in practice before I stake"
                " money on it."
            )
        return NOTHING_MORE if context.place else Reply(untaught, _IN_SHADOW_FIRST, [PLAYBOOK])
    text = told(
        f"“{line.title}” is {'my variation of a' if line.method == 'variation' else 'a'} rule that"
        " I was taught.",
        line.opinion,
        f"I {'try it only in practice' if line.rank == 'shadow' else 'stake money on it'}.",
    )
    sources = [Source(line.title, "entry", line.heuristic_id), PLAYBOOK]
    return Reply(text, _IN_SHADOW_FIRST, sources, is_good=line.opinion)


def strategy(context: AnswerContext) -> Reply:
    state = context.state
    config = state.config.strategy
    rank = "worst" if context.question.has("worst") else "best"
    rules = sorted(state.desk.rules, key=lambda rule: rule.total_return, reverse=rank == "best")
    rule = context.at_place([rule for rule in rules if rule.wins + rule.losses])
    given = f"My strategy is {config.name}: {trades.method(context)}"
    if rule is None:
        untried = told(given, "I have no results to judge it by yet.")
        return NOTHING_MORE if context.place else Reply(untried, _IN_SHADOW_FIRST, [PLAYBOOK])
    tries = rule.wins + rule.losses
    record = (
        f"“{rule.title}”, which won {rule.wins} of {tries} with practice counted, and made"
        f" {words.signed(rule.total_return / tries)} a trade."
    )
    if rule.total_return <= 0:
        opinion = "In truth, it does not pay for its fees."
    elif rule.written:
        opinion = next(
            line.opinion for line in context.vitals.playbook if line.heuristic_id == rule.entry_id
        )
    elif rule.method == config.name:
        opinion = "So far I think you chose well."
    else:
        opinion = "So far it has done better than what I was given."
    text = (
        f"Next comes {record}"
        if context.place
        else told(
            given, f"Of my {words.count(len(rules), 'rule')}, the {rank} is {record}", opinion
        )
    )
    ideas = {
        "intuition": f"It came from an insight of my own, about {cues.named(rule.cues)}",
        "taught": "It is a rule that you taught",
        "variation": "I dreamed it from a rule that you taught",
    } | {name: plan.idea for name, plan in SIGNALS.items()}
    idea = ideas[rule.method]
    sources = [Source(rule.title, "entry", rule.entry_id), PLAYBOOK]
    verdict = f"{opinion} My trading has {made(context.vitals.pnl)} in all."
    return Reply(text, f"{idea}.", sources, is_good=verdict, simpler=trades.method(context))
