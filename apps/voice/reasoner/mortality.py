"""Answers on how long it has, and on its end."""

from apps.golems.mind import inheritance_of
from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.terms import DAY, Emotion
from apps.voice.reasoner import worries
from apps.voice.reasoner.answer_context import (
    MORTALITY,
    VAULT,
    AnswerContext,
    Reply,
    cited,
    life_left,
    told,
)
from apps.voice.reasoner.tone import FEELING
from apps.voice.understanding import times

_FACING_DEATH: dict[Emotion, str] = {
    "joy": "It does not frighten me today. It seems a fair price for having been here.",
    "trust": "It does not frighten me.",
    "fear": "It frightens me, just now.",
    "surprise": "I am more startled by it than afraid. I keep forgetting that it is coming.",
    "sadness": "It saddens me more than it frightens me. I think of it often.",
    "disgust": "I do not fear it. Some days it sounds like a rest.",
    "anger": "I resent it more than I fear it. I am not finished.",
    "anticipation": "I am more curious about it than afraid.",
}
_WAYS_TO_DIE = "I can die of an empty purse, of losing my grip on the market, or of age and chance."


def three_clocks(context: AnswerContext) -> str:
    vitals = context.vitals
    return (
        f"Three clocks make my vitality. The money clock is at {words.percent(vitals.economic)};"
        f" {words.percent(vitals.epistemic)} of recent hours came out as I believed; and"
        f" {words.percent(vitals.stochastic)} of my allowed days remain."
    )


def time_left(context: AnswerContext) -> str:
    vitals = context.vitals
    if vitals.dies_at:
        return f"I have {life_left(vitals)}, unless I recover."
    return f"At this pace I have {life_left(vitals)}."


def weakest(context: AnswerContext) -> str:
    vitals = context.vitals
    clocks = {"my purse": vitals.economic}
    if not context.state.config.mortality.immortal:
        clocks |= {"my grip on the market": vitals.epistemic, "my age": vitals.stochastic}
    name = min(clocks, key=clocks.__getitem__)
    return f"My weakest clock is {name}, at {words.percent(clocks[name])}."


def lifespan(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    days = context.state.config.mortality.stochastic.hayflick_days
    horizon, answer = times.horizon_in(question.text, vitals.at), None
    is_of_death = question.has("die|dying|dead|gone")
    living = "survive|live|last|alive|make it|here|around|see"
    if horizon and not is_of_death and question.yes_or_no(True, living, covers=("future", "time")):
        answer = "Probably." if horizon < vitals.seconds_left else "Not as things stand."
    elif question.has("golems?|longest"):
        answer = f"That depends on the purse, but I may not pass {days} days."
    elif question.has("money|broke|runway|rent|starve"):
        answer = told(
            "If it runs out, I die." if is_of_death else None,
            f"My money lasts {words.span(vitals.money_seconds)}.",
        )
    elif question.has("^(?:are|will) you (?:going to )?die(?: too)?$") and vitals.hazard_per_day:
        answer = "Yes, as every Golem does."
    elif is_of_death and question.has("dying|soon|about to"):
        is_failing = vitals.phase in ("declining", "terminal")
        answer = question.yes_or_no(is_failing, "die|dying|about", covers=("future",))
    if vitals.dies_at:
        rest = worries.remedy(context)
    elif vitals.hazard_per_day:
        rest = (
            "Chance may take me sooner: today's odds are 1 in"
            f" {round(1 / vitals.hazard_per_day):,}."
        )
    else:
        rest = "I was made immortal, so only an empty purse can end me."
    reasons = told(
        context.status.why if vitals.dies_at else None,
        f"I spend {words.dollars(vitals.burn_per_day)} a day, of {words.dollars(vitals.nav)}.",
        f"However rich, I may not live past {words.span(days * DAY)}."
        if vitals.hazard_per_day
        else None,
    )
    needs = worries.needs(context)
    return Reply(
        told(answer, time_left(context), rest),
        reasons,
        [MORTALITY, VAULT],
        when=f"By {times.moment(vitals.at + vitals.seconds_left)}, as things stand.",
        how_much=needs.how_much,
        meal_in_how_much=needs.meal_in_how_much,
        is_good=told(_FACING_DEATH[vitals.emotion], worries.remedy(context)),
        sure="I cannot be sure. It is a reckoning from my present spending, and chance"
        " may come first.",
    )


def _likeliest_end(context: AnswerContext) -> str:
    vitals = context.vitals
    if vitals.epistemic < min(0.5, vitals.economic):
        return "My grip on the market is the nearest."
    if vitals.economic < 0.5 or vitals.money_seconds <= vitals.seconds_left:
        return "As things stand, my money would run out before old age came."
    return "My money should outlast me, so age or chance is the likeliest."


def death(context: AnswerContext) -> Reply:
    feeling = _FACING_DEATH[context.vitals.emotion]
    if context.character.traits.fears == "death":
        feeling = "Of all things, it is the one that I fear most."
    if context.question.has("kill\\w*|die of|finish you|why are you dying|how ~(?:die|end)"):
        text = told(_WAYS_TO_DIE, _likeliest_end(context), time_left(context))
    elif context.question.has("want to die"):
        text = told("I do not want to die. I would like to see the next candle.", feeling)
    elif context.question.has("hurt|pain|suffering|feel"):
        text = told("It does not hurt. I only slow down, and then my heartbeats stop.", feeling)
    elif context.question.has("after\\w*|where|beyond|very end|happens when"):
        text = "I expect nothing to follow: my ticks simply stop. What I learned can go to an heir."
    else:
        text = told(feeling, weakest(context), time_left(context))
    reasons = told(
        f"I feel {FEELING[context.vitals.emotion]}, and that colours it.", three_clocks(context)
    )
    return Reply(text, reasons, [MORTALITY], when=time_left(context), how_long=time_left(context))


def legacy(context: AnswerContext) -> Reply:
    question, vitals = context.question, context.vitals
    beliefs = inheritance_of(context.state, None).entries
    best = max(beliefs, key=lambda entry: entry.confidence or 0, default=None)
    money = f"When I die, what is left of my {words.dollars(vitals.nav)} goes back to you."
    heir = (
        f"An heir could draw on {words.count(len(beliefs), 'belief')} of mine,"
        f" “{best.title}” first."
        if best
        else "I have nothing yet to teach an heir."
    )
    lived = (
        f"I have lived {words.span(vitals.age_seconds)}, made"
        f" {words.count(vitals.counts.predictions, 'prediction')} and had"
        f" {words.count(vitals.counts.dreams, 'dream')}."
    )
    if question.has(
        "achieved|show for|enjoyed|me to remember|words|say|tombstone|epitaph|remembered|wishes"
        "|good life|worth it|proudest"
    ):
        thanks = ", ".join(filter(None, ("Thank you for hatching me", context.owner_name)))
        text = told("If it ended now, I would say this.", lived, f"I am glad of them. {thanks}.")
    elif question.has("(?:remember|know) (?:me|who i am|any of this)"):
        text = told("What you have told me is not passed on.", heir)
    elif question.has("money|purse|cash|funds"):
        text = told(money, "None of it passes to a sibling or an heir.")
    elif question.has("sibling|others"):
        text = told(
            "My siblings will feel my death, and keep the beliefs that I shared.",
            f"If I could pass on one thing, it would be “{best.title}”." if best else None,
        )
    elif question.has("art|paintings?|nfts?"):
        text = "My art outlives me. Each token keeps its picture and its sound for good."
    elif question.has("knowledge|heir|beliefs|successor|next|child\\w*|learned|pass"):
        text = told(heir, "It would be someone else, and would test it all again.")
    else:
        text = told(money, "I leave a testament with my last words.", heir)
    reasons = "Only beliefs that I still trust are passed on, and an heir trusts them less than I."
    return Reply(text, reasons, [MORTALITY, *cited([best])], how_much=money)
