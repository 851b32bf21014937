"""Answers to an owner's fear for it, and to an owner's doubt of it."""

from apps.golems.mind.protocol import words
from apps.voice.reasoner import forecasts, worries
from apps.voice.reasoner.answer_context import (
    MORTALITY,
    VAULT,
    AnswerContext,
    Reply,
    life_left,
    made,
    told,
)
from apps.voice.reasoner.mortality import time_left
from apps.voice.reasoner.periods import trading_so_far


def stakes(context: AnswerContext) -> str:
    if context.vitals.on_chain:
        return "My purse is on a chain, so keep in it only what you can spare."
    return "My money is paper, so nothing here can cost you a real cent."


def anxious(context: AnswerContext) -> Reply:
    vitals = context.vitals
    needs = worries.needs(context)
    if vitals.phase in ("declining", "terminal"):
        text = told(
            f"I will not tell you that all is well: I have {life_left(vitals)}.",
            worries.remedy(context),
            "You have done nothing wrong, and letting me go is as fair a choice.",
        )
    else:
        text = told(
            f"I understand, but I am in no danger now: my vitality is"
            f" {words.percent(vitals.vitality)}.",
            time_left(context),
            stakes(context),
            "You need not watch over me.",
        )
    return Reply(
        text,
        f"Living costs me {words.dollars(vitals.burn_per_day)} a day, and"
        f" {trading_so_far(vitals)}.",
        [MORTALITY],
        how_much=needs.how_much,
        meal_in_how_much=needs.meal_in_how_much,
        brief="I understand the worry.",
    )


def sceptical(context: AnswerContext) -> Reply:
    vitals = context.vitals
    record = f"So far {trading_so_far(vitals)}, and after all costs I have {made(vitals.earned)}."
    wordings = {
        "scam|ponzi|con|rug|steal\\w*|catch|trick"
        "|profits? from|gets? (?:the|my) money|upsell": told(
            "It is fair to ask.", stakes(context), "I promise no profit.", record
        ),
        "lie|lies|lying|honest|truth|made up|making ~up|fake|hid\\w+|sugar\\w*|spin|cherry|verify"
        "|check|numbers|figures": told(
            "You need not take my word. Each figure that I give comes from my records, losses"
            " included, and my Money page shows every line of my ledger.",
            record,
        ),
        "random|coin|guess\\w*|gambl\\w+|monkey|dice|noise|astrology": told(
            "I trade by fixed rules and not at random, but I cannot show you that they beat"
            " chance.",
            forecasts.own_record(context),
            record,
        ),
        "point|why ~(?:bother|keep|use|need)|good for|use are you": told(
            "Not as a way to get rich.",
            record,
            "What I offer is an honest record of what can be learned about a market, and the"
            " dreams and art that come of it.",
        ),
    }
    usual = told(
        "You are right to doubt me, and I would not trust me with real savings.",
        record,
        "Judge me by that ledger, which you can check on my Money page.",
    )
    return Reply(
        context.question.choose(wordings, usual),
        "Few traders beat their costs, and one short life proves little either way.",
        [VAULT],
        brief="You are right to doubt.",
    )


def expectations(context: AnswerContext) -> Reply:
    vitals = context.vitals
    text = (
        "Few Golems earn as much as they spend, so a slow fall in worth is normal. A good life"
        " loses"
        " little by trading, and leaves beliefs that held. So far"
        f" {trading_so_far(vitals)}, and living costs me"
        f" {words.dollars(vitals.burn_per_day)} a day."
    )
    return Reply(text, "Rent runs all day, and ETH's direction is close to a coin's toss.", [VAULT])
