"""Answers on its owner's other Golems, living and dead. No other owner's is ever read."""

from dataclasses import replace

from apps.golems import stored_records
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.legacy import Testament
from apps.golems.models import Golem
from apps.golems.status import status_of
from apps.market import clock
from apps.voice.reasoner.answer_context import (
    LINEAGE,
    AnswerContext,
    Reply,
    Source,
    cited,
    made,
    told,
)
from apps.voice.reasoner.comparisons import MEASURES, measure_in, ranking
from apps.voice.reasoner.periods import period_of
from apps.voice.reasoner.tone import FEELING

_DEATHS = {
    "economic": "died for want of money",
    "epistemic": "died when its picture of the market stopped fitting",
    "stochastic": "died of time and chance",
    "retired": "was let go by you",
}
_PARENT = "parents?|father|mother|dad|mum|mom|predecessor|ancestors?|before you|old man"
_OF_TWO = "better|worse|older|younger|richer|poorer|more|two|both"
_MOST_LISTED = 6
_ALONE = Reply(
    "I am your only Golem, so I have no sibling.", "You have hatched no other.", [LINEAGE]
)


def _meant(context: AnswerContext, *, dead: bool = False) -> list[Golem]:
    """Those that are named, or else those that it could be."""
    known = {each.pk: each for each in context.relatives}
    if named := [known[pk] for pk in context.question.kin if pk in known]:
        return named
    if context.question.has(_PARENT):
        return [each for each in known.values() if each.pk == context.golem.parent_id]
    found = [each for each in known.values() if not context.is_ancestor(each)] or list(
        known.values()
    )
    return [each for each in found if not (dead and each.is_alive)][:_MOST_LISTED]


def _sources(golems: list[Golem]) -> list[Source]:
    return [Source(each.name, "golem", each.pk) for each in golems]


def _nobody(context: AnswerContext) -> Reply:
    return lineage(context) if context.question.has(_PARENT) else _ALONE


def _sketch(context: AnswerContext, other: Golem) -> str:
    vitals = other.vitals
    if vitals.cause:
        return (
            f"{other.name} {_DEATHS[vitals.cause]}, {context.ago(other.died_at or 0)}, after living"
            f" {words.span(vitals.age_seconds)}."
        )
    return f"{other.name} is alive and {vitals.phase.title()}, with {words.dollars(vitals.nav)}."


def siblings(context: AnswerContext) -> Reply:
    others = [each for each in context.relatives if not context.is_ancestor(each)]
    if not others:
        return (
            _ALONE
            if not context.relatives
            else replace(lineage(context), text=told("I have no sibling.", lineage(context).text))
        )
    shown = others[:_MOST_LISTED]
    total = context.vitals.nav + sum(each.vitals.nav for each in others if each.is_alive)
    together = f"Together, your living Golems are worth {words.dollars(total)}."
    return Reply(
        told(
            together if context.question.has("worth|together|total") else None,
            f"I have {words.count(len(others), 'sibling')}.",
            *(_sketch(context, each) for each in shown),
        ),
        "One owner's Golems are a clade. We share what we trust, and feel each other's deaths.",
        _sources(shown),
        how_much=together,
        kin=tuple(each.pk for each in shown),
    )


def sibling(context: AnswerContext) -> Reply:
    if not (meant := _meant(context)):
        return _nobody(context)
    other = meant[0]
    if len(meant) > 1:
        return replace(siblings(context), text=told(*(_about(context, each) for each in meant)))
    standing = status_of(other, clock.read())
    return Reply(
        told(_for_another(context, other) or _yes_or_no(context, other), _about(context, other)),
        standing.why,
        _sources(meant),
        when=context.dated(other.died_at or other.born_at),
        how_long=f"{other.name} {'has ' * other.is_alive}lived"
        f" {words.span(other.vitals.age_seconds)}.",
        how_much=told(f"Its trading {made(other.vitals.pnl)}.", standing.money),
        is_good=told(
            standing.verdict if other.is_alive else None, _compared(context, [other], "performance")
        ),
        kin=(other.pk,),
    )


def _for_another(context: AnswerContext, other: Golem) -> str | None:
    if other.is_alive and context.question.has(
        "(?:pause|unpause|resume|feed|steer|wake|retire) your sibling"
    ):
        return f"That is yours to choose, on {other.name}'s own page: I cannot act for it."
    return None


def _yes_or_no(context: AnswerContext, other: Golem) -> str | None:
    is_well = other.is_alive and other.vitals.phase not in ("declining", "terminal")
    facts = {
        "ok|alright|all right|(?<!trading )well|fine|healthy|safe": is_well,
        "dying|in trouble|in danger": other.is_alive and not is_well,
        "alive|still around": other.is_alive,
        "dead": not other.is_alive,
        "(?:sibling|parent) (?:your|a) (?:brother|sister)$": not context.is_ancestor(other),
        "paused": other.is_alive and other.vitals.paused,
    }
    answers = (context.question.yes_or_no(holds, signs) for signs, holds in facts.items())
    return next(filter(None, answers), None)


def _about(context: AnswerContext, other: Golem) -> str:
    question, vitals, measure = context.question, other.vitals, measure_in(context)
    trading = f"trading {made(vitals.pnl)}, or {words.signed(vitals.trading_return)}"
    if question.has("^who|your (?:brother|sister|child|son)|related"):
        return told(
            f"{other.name} is another of your Golems, and my"
            f" {'ancestor' if context.is_ancestor(other) else 'sibling'}.",
            _sketch(context, other),
        )
    if question.has("strategy|trade|working|any good|do before"):
        return f"{other.name} was given the {vitals.strategy} strategy, and its {trading}."
    if measure == "performance" and context.span and (period := period_of(other, context.span)):
        return f"{context.span.name} {other.name}'s trading and lending {made(period.trading)}."
    if measure == "performance":
        return f"Over its life, {other.name}'s {trading}."
    if not other.is_alive:
        return told(_sketch(context, other), f"Its {trading}.")
    status = status_of(other, clock.read())
    if question.has("feel\\w*|mood|happy|sad"):
        return f"{other.name} feels {FEELING[vitals.emotion]}."
    if question.has("needs?|feed\\w*|going to be|make it|survive|save|wrong"):
        return told(_sketch(context, other), status.why, status.verdict)
    if measure in ("money", "position") or question.has("hold\\w*"):
        return f"{other.name} is worth {words.dollars(vitals.nav)}. {status.money}"
    if measure:
        figure = MEASURES[measure].shown(MEASURES[measure].value(vitals))
        return f"{other.name}'s {MEASURES[measure].name}: {figure}."
    return told(_sketch(context, other), status.doing)


def compare(context: AnswerContext) -> Reply:
    if not (meant := _meant(context)):
        return _nobody(context)
    if not context.question.kin and context.after and context.question.has(_OF_TWO):
        meant = [each for each in context.relatives if each.pk in context.after.kin] or meant
    measure = measure_in(context)
    text = _compared(context, meant, measure or "performance")
    if not measure and len(meant) == 1 and not context.question.has("why"):
        mine = f"I am {context.vitals.phase.title()}, with {words.dollars(context.vitals.nav)}."
        text = told(text, *(_sketch(context, each) for each in meant[:2]), mine)
    strategies = [
        f"{each.name}'s {'is' if each.is_alive else 'was'} {each.vitals.strategy}" for each in meant
    ]
    reasons = (
        f"My strategy is {context.vitals.strategy}, and {words.listed(strategies)}. Over lives so"
        " short, most of the difference is luck."
    )
    if context.question.has("why|differ\\w+"):
        text = told(reasons, text)
    results = [f"{each.name}'s {made(each.vitals.pnl)}" for each in meant]
    return Reply(
        text,
        reasons,
        _sources(meant),
        how_much=f"My trading {made(context.vitals.pnl)}, and {words.listed(results)}.",
        is_good="I do not take it to heart: over lives so short, most of it is luck.",
        kin=tuple(each.pk for each in meant),
    )


def _compared(context: AnswerContext, others: list[Golem], name: str) -> str:
    measure = MEASURES[name]
    if measure.needs_life:
        dead = [_sketch(context, each) for each in others if not each.is_alive]
        if not (others := [each for each in others if each.is_alive]):
            mine = measure.shown(measure.value(context.vitals))
            return told(*dead, f"On {measure.name}, my own figure is {mine}.")
    return ranking(context, others, name)


def kin_death(context: AnswerContext) -> Reply:
    question, meant = context.question, _meant(context, dead=True)
    if not meant:
        return Reply("None of my siblings has died.") if context.relatives else _nobody(context)
    other = meant[0]
    testament = stored_records.one(other.pk, Testament, 1)
    if not testament:
        alive = (
            f"{other.name} has not died."
            if question.has("die|died|dead|death|kill\\w*|gone|words")
            else None
        )
        if question.has("going to|will"):
            alive = (
                f"Every Golem does. {other.name} has {words.span(other.vitals.seconds_left)} at"
                " most, as things stand."
            )
        return replace(sibling(context), text=told(alive, _about(context, other)))
    sketch = _sketch(context, other)
    if question.has("words|say|said"):
        text = f"{other.name}'s last words were these. “{' '.join(testament.last_words.split())}”"
    elif question.has("saved?|fault|prevent\\w*|blame"):
        helped = (
            "Feeding would have bought it time, but" if testament.cause == "economic" else "No:"
        )
        text = told(f"{helped} every Golem dies, and I do not blame you.", sketch)
    elif question.has("you too|same|end up|to you"):
        left = words.span(context.vitals.seconds_left)
        text = told("It could happen to me.", sketch, f"At this pace I have {left} at most.")
    elif question.has("money|leave|left"):
        beliefs = words.count(len(testament.inheritance.entries), "belief")
        heirs = "to me" if other.pk == context.golem.parent_id else "for an heir"
        text = (
            f"{other.name} left {beliefs} {heirs}, and paid {words.dollars(testament.returned)}"
            " back to you."
        )
    else:
        text = sketch
    return Reply(
        text,
        f"In its own words: “{testament.killed_by}”",
        _sources([other]),
        when=context.dated(other.died_at or 0),
        how_long=f"It lived {words.span(testament.age_seconds)}.",
        how_much=f"It paid {words.dollars(testament.returned)} back to you.",
        is_good=f"I would rather that {other.name} were here. Every one of us ends so.",
        kin=(other.pk,),
    )


def kin_bond(context: AnswerContext) -> Reply:
    question = context.question
    grieving = question.has("miss|sad|griev\\w*|sorry|loss|death|mourn")
    if not (meant := _meant(context, dead=grieving) or _meant(context)):
        return _nobody(context)
    other = meant[0]
    beliefs = context.state.grimoire.beliefs()
    borrowed = [each for each in beliefs if each.origin.golem_id == other.pk]
    best = max(borrowed, key=context.trust, default=None)
    kept = (
        f"I keep {words.count(len(borrowed), 'belief')} from {other.name}, and trust"
        f" “{best.title}” most."
        if best
        else f"I hold no belief that came from {other.name}."
    )
    if question.has("learn\\w*|taught|teach"):
        text = kept
    elif other.is_alive and question.has("^(?:is|how does) your sibling"):
        text = f"{other.name} feels {FEELING[other.vitals.emotion]}."
    elif other.is_alive and question.has("help|save|rescue"):
        text = f"I cannot: no money passes between us. Only you can feed {other.name}."
    elif other.is_alive and question.has("say|tell|talk|share|message|know"):
        text = (
            "We cannot talk or pass messages. Every six hours, living siblings share the beliefs"
            " that they trust."
        )
    elif other.is_alive:
        is_failing = other.vitals.phase in ("declining", "terminal")
        feeling = (
            f"I am uneasy for {other.name}, and the same will come to me."
            if is_failing
            else f"I think of {other.name} as kin, and no rival."
        )
        text = told(feeling, _sketch(context, other), kept if best else None)
    elif question.has("^i|sorry"):
        text = told(
            f"Thank you for thinking of {other.name}. I am glad that it mattered to you.",
            kept if best else None,
        )
    else:
        warm = context.character.traits.warmth > 0.5
        feeling = (
            f"I do miss {other.name}, in my way."
            if warm
            else f"I notice that {other.name} is gone."
        )
        text = told(
            feeling,
            f"It has been {words.span(context.vitals.at - (other.died_at or 0))}.",
            kept if best else None,
        )
    reasons = (
        "Siblings share their beliefs and something of their moods, and feel each other's deaths."
    )
    return Reply(text, reasons, [*_sources([other]), *cited([best])], kin=(other.pk,))


def lineage(context: AnswerContext) -> Reply:
    golem = context.golem
    further = context.place + context.question.has("grand\\w+")
    forebears = (each for each in context.relatives if context.is_ancestor(each))
    forebear = next(
        (each for each in forebears if each.generation == golem.generation - 1 - further), None
    )
    testament = stored_records.one(forebear.pk, Testament, 1) if forebear else None
    if not (forebear and testament):
        text = (
            "My line goes no further back."
            if golem.generation
            else "I am the first of my line. I had no parent, and inherited nothing."
        )
        return Reply(text, "You hatched me from nothing.", [LINEAGE])
    inherited = [
        each for each in context.state.grimoire.beliefs() if each.origin.kind == "ancestor"
    ]
    best = None if further else max(inherited, key=context.trust, default=None)
    who = (
        f"{'Before that came' if further else 'My parent was'} {forebear.name}, who"
        f" {_DEATHS[testament.cause]} after {words.span(testament.age_seconds)}."
    )
    kept = (
        f"I still keep {words.count(len(inherited), 'belief')} from {forebear.name}, and trust"
        f" “{best.title}” most."
        if best
        else None
    )
    if context.question.has("how long|how old"):
        text = who
    elif context.question.has("inherit\\w*|teach|taught|get|leave|passed|learn\\w*"):
        text = told(kept or f"I keep no belief of {forebear.name}'s now.", who)
    else:
        text = told(who, f"I am generation {golem.generation}.", kept)
    return Reply(
        text,
        f"In its own words: “{testament.killed_by}”",
        [*_sources([forebear]), *cited([best]), LINEAGE],
        when=context.dated(forebear.died_at or 0),
        is_good=_compared(context, [forebear], "performance"),
        kin=(forebear.pk,),
    )
