"""Questions that name one figure, which a topic's usual answer would leave out or bury.

The words of such a question settle its topic, and its figure takes the place of the topic's text.
"""

from dataclasses import replace

from apps.voice.reasoner import (
    money_figures,
    strategies,
    what_ifs,
)
from apps.voice.reasoner.answer_context import AnswerContext, Figure
from apps.voice.reasoner.flows import FLOWS, flows_meant
from apps.voice.reasoner.particular_table import PARTICULARS
from apps.voice.understanding import acts, topics
from apps.voice.understanding.question import Question

# What these ask is not settled by the figures that they mention.
_LEFT_ALONE = (
    "rule", "feed", "what_if_fed", "sceptical", *topics.OWNERS_NEWS, *topics.ABOUT_KIN, "alert",
    "forecast", "term", "undo",
    "owner_danger", "introduction", "recall", "settings_order", "withdraw", "trick", "counsel",
    "benchmark", "other_markets", "yes", "no",
)  # fmt: skip
_SETTLED = 0.7


def narrowed(context: AnswerContext, question: Question) -> Question:
    """With the figure that it names, if it names one."""
    if question.topic not in (*topics.ORDERS, "undo") and (
        strategies.rule_named(context, question)
    ):
        return replace(question, topic="strategy", score=_SETTLED, perhaps=())
    if (
        question.topic == "term"
        and question.has("you|your|how much")
        and question.has("impermanent")
    ):
        question = replace(question, topic="ranges")
    if question.topic == "what_if_price" and question.has("rates?|apy|apr|interest"):
        question = replace(question, topic="lending")
    if question.topic == "benchmark" and question.has("eth (?:part|side) .*lending"):
        question = replace(question, topic="sources")
    if question.has("(?:live|survive) (?:on|off) ~(?:interest|lending|fees)"):
        return replace(question, topic="breakeven", score=_SETTLED, perhaps=())
    is_an_order = question.topic in topics.ORDERS and acts.is_imperative(question.text)
    if is_an_order or question.topic in _LEFT_ALONE or question.kin:
        return question
    is_vague = question.topic in (*topics.FOLLOW_UPS, "unsure", "unknown") or question.score < 0.4
    near = {question.topic, context.after.topic if context.after and is_vague else None}
    for each in PARTICULARS:
        if (each.among and near.isdisjoint(each.among.split())) or not question.has(each.signs):
            continue
        asked = replace(context, question=question)
        figure = each.answer(asked)
        if figure or (each.topic and each.answer not in _ONLY_IF_KNOWN):
            topic = each.topic or _topic_of_money(asked)
            text, gap, found = figure if isinstance(figure, Figure) else Figure(figure or "")
            settled = replace(question, topic=topic, score=_SETTLED, perhaps=(), rival="")
            return replace(settled, figure=text, gap=gap, span=found or question.span)
    return question


_ONLY_IF_KNOWN = (money_figures.worth_ahead, what_ifs.life_if, money_figures.share_of_costs)


def _topic_of_money(context: AnswerContext) -> str:
    flows = flows_meant(context)
    return FLOWS[flows[0] if flows else "result"][1]
