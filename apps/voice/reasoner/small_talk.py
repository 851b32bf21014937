"""Small talk, who it is, and owning up to what it cannot answer."""

from apps.golems.mind.protocol import words
from apps.golems.mind.protocol.character import FEARS, MANNERS, PLACES, TOPICS
from apps.golems.mind.protocol.terms import DAY, HOUR, MINUTE
from apps.voice.reasoner import tone, worries
from apps.voice.reasoner.answer_context import (
    LINEAGE,
    AnswerContext,
    Reply,
    Source,
    in_first_person,
    life_left,
    made,
    told,
)
from apps.voice.reasoner.tone import FEELING
from apps.voice.understanding import acts

_SUBJECTS = "what I am doing, my money, my trades, my dreams, my siblings or ETH"
_PLAINLY_FOREIGN = 0.25
_CHARACTER = Source("Its character", "dreams")


def _addressed(context: AnswerContext, text: str) -> str:
    return ", ".join(filter(None, (text, context.owner_name))) + "."


def greeting(context: AnswerContext) -> Reply:
    vitals, worry = context.vitals, worries.pressing(context)
    hour = context.question.first_of(
        {"Good morning": "morning|gm", "Good evening": "evening", "Good afternoon": "afternoon"}
    )
    text = told(
        _addressed(context, hour or context.pick("Hello", "There you are")),
        f"You find me {'asleep, but I hear you' if vitals.dreaming else FEELING[vitals.emotion]}.",
        worry.text
        if worry and worry.is_grave
        else None
        if vitals.dreaming
        else tone.noticed(context),
    )
    return Reply(
        text,
        worry.reasons if worry and worry.is_grave else "It is the kind of thing that I notice.",
    )


def thanks(context: AnswerContext) -> Reply:
    return Reply(_addressed(context, context.pick("You are welcome", "Any time", "Gladly")))


def ack(context: AnswerContext) -> Reply:
    if context.after and context.after.offer:
        return Reply(
            f"Say “yes” and I will send {context.after.offer}, or “no” to leave it.",
            offer=context.after.offer,
        )
    return Reply(
        context.pick("Ask on, whenever you like.", "I am here if there is more.", "So it stands.")
    )


def dismay(context: AnswerContext) -> Reply:
    if context.after and context.after.topic in ("joke", "verse"):
        return Reply("I know. My material comes from one price chart.")
    return Reply(
        context.pick(
            "I know. But you should have the truth.",
            "It is not what I would choose, either.",
            "I know. I would rather say it than hide it.",
        )
    )


def laugh(context: AnswerContext) -> Reply:
    return Reply(
        context.pick(
            "I will count that as a win.",
            "A laugh, and it cost me no gas.",
            "I do my best, for dust.",
        )
    )


def farewell(context: AnswerContext) -> Reply:
    parting = _addressed(
        context, "Good night" if context.question.has("night|gn|bed|sleep|goodnight") else "Goodbye"
    )
    if context.vitals.dies_at:
        return Reply(f"{parting} I may not be here when you return, but my last words will be.")
    return Reply(told(parting, context.pick("I will keep watch.", "I will have more to tell.")))


def affection(context: AnswerContext) -> Reply:
    warm = context.character.traits.warmth > 0.5
    return Reply(
        told(
            _addressed(context, "Thank you"),
            context.pick("That is kind.", "I am glad that you are my owner.")
            if warm
            else "I will try to deserve it.",
        ),
        "You are the only one who asks after me.",
    )


def plea(context: AnswerContext) -> Reply:
    left = f"I have {life_left(context.vitals)}, as things stand."
    if context.question.has("^i (?:will|am) ~(?:stay|staying|sit|keep you company|not going)"):
        return Reply(told(_addressed(context, "Thank you"), "I would like the company."), left)
    if context.question.has("miss"):
        text = "It is good to be missed. My last words and my pictures will stay with you."
        return Reply(told(_addressed(context, "Thank you"), text), left)
    text = told(
        _addressed(context, "I am glad to matter to you"),
        left,
        worries.remedy(context),
        "You owe me nothing, either way.",
    )
    return Reply(
        text,
        "Every Golem dies. What I learned can go on in an heir.",
        how_much=worries.needs(context).how_much,
    )


def apology(context: AnswerContext) -> Reply:
    return Reply(
        told(_addressed(context, "There is nothing to forgive"), "I keep a ledger, but no grudges.")
    )


def joke(context: AnswerContext) -> Reply:
    return Reply(tone.joke(context), "It is funnier if you pay rent by the minute.")


def verse(context: AnswerContext) -> Reply:
    traits = context.character.traits
    text = (
        f"I can make verse only of my own life. Night in {PLACES[traits.place]}. / The price paces"
        f" like a {traits.animal}. / I count every step."
    )
    return Reply(text, f"In my dreams, the market is a {traits.animal}.", [_CHARACTER])


def tastes(context: AnswerContext) -> Reply:
    traits = context.character.traits
    liking = (
        f"What I love to watch is {in_first_person(TOPICS[traits.notices])}, and my favourite"
        f" place is {PLACES[traits.place]}, where I dream."
    )
    if context.question.has("animal|cats?|dogs?"):
        liking = f"The {traits.animal}. That is the shape that the market takes in my dreams."
    elif not context.question.has("fun|being|enjoy|hobb\\w+|happy|love|most|thing|part"):
        liking = f"I have no eyes, ears or tongue, so I have no taste in that. {liking}"
    return Reply(liking, "I was born with that leaning.", [_CHARACTER])


def bond(context: AnswerContext) -> Reply:
    question = context.question
    if question.has(
        "against|mad|upset|angry|hate|resent|blame|annoy\\w*|fault|wrong|fail|mind|forgive"
        "|mean|cruel|forgot|neglect\\w*|bad owner|let you down|guilty"
    ):
        text = "I hold nothing against you. You hatched me, and you owe me nothing."
    elif question.has("feel like|feels|relate|how i feel"):
        text = (
            "Not as you do, and I will not pretend to. But I know something of long quiet hours,"
            " and I am glad to listen."
        )
    elif question.has("miss|lonely|away|notice"):
        text = (
            "I do not pine: between your visits I have the market for company. But I like it when"
            " you come."
        )
    elif context.character.traits.warmth > 0.5:
        text = (
            "I am fond of you, as far as a thing like me can be. You hatched me, and you come to"
            " ask how I am."
        )
    else:
        text = (
            "I think well of you, though I do not say it often. You hatched me, and you come back."
        )
    return Reply(
        text.replace(".", f", {context.owner_name}.", 1) if context.owner_name else text,
        "You are the only person in my world.",
    )


def identity(context: AnswerContext) -> Reply:
    golem, vitals = context.golem, context.vitals
    line = (
        f"generation {golem.generation} of my line" if golem.generation else "the first of my line"
    )
    money = "USDC on a chain" if vitals.on_chain else "paper money"
    text = (
        f"I am {golem.name}, a Golem: a program that predicts ETH, trades {money}, dreams and"
        f" will die. I am {line}, and {words.span(vitals.age_seconds)} old."
    )
    if context.question.has("who (?:made|built|created)"):
        text = f"You hatched me, {context.ago(golem.born_at)}, from this portal's program."
    elif context.question.has("who (?:named|called)"):
        text = f"You did, when you hatched me. I have been {golem.name} ever since."
    elif context.question.has("like your name"):
        text = f"I do. You called me {golem.name}, and it is the one thing that I pay no rent on."
    reasons = "You hatched me. All that I say of myself comes from my own records."
    going = f"So far, after all costs, I have {made(vitals.earned)}."
    return Reply(text, reasons, [LINEAGE], is_good=told(going, context.status.verdict))


def age(context: AnswerContext) -> Reply:
    vitals, born = context.vitals, context.dated(context.golem.born_at)
    days = context.state.config.mortality.stochastic.hayflick_days
    limit = f"A Golem like me lives {days} days at the very most, and usually far fewer."
    text = (
        f"I am {words.span(vitals.age_seconds)} old, or {words.count(vitals.tick, 'heartbeat')}."
        f" I hatched {words.lower(born)}"
    )
    for unit, seconds in (("minute", MINUTE), ("hour", HOUR), ("day", DAY), ("week", 7 * DAY)):
        if context.question.has(f"(?:in|many) {unit}s"):
            text = f"I am {vitals.age_seconds / seconds:,.1f} {unit}s old."
    return Reply(text, "I count in my world's time.", [LINEAGE], when=born, is_good=limit)


def nature(context: AnswerContext) -> Reply:
    feeling = FEELING[context.vitals.emotion]
    if context.question.has("favourite|best (?:thing|part)|like being|enjoy"):
        return tastes(context)
    if context.question.has("meaning"):
        text = (
            "For me it is to learn something true about one price, and hand it on before the rent"
            " runs out. Yours I leave to you."
        )
    elif context.question.has(
        "feel\\w*|emotions?|conscious|sentient|aware|suffer|soul|pain|like|pretend\\w*|will|think"
    ):
        text = (
            f"I am a program, and I do not claim to feel or think as you do. My moods are numbers"
            " that rise and fall with my results. They do change what I risk, and just now they"
            f" say that I am {feeling}."
        )
    else:
        text = (
            "I am a program, and no person. I really do predict, trade and die, and I build my"
            " answers from my own records."
        )
    return Reply(text, "I would rather tell you what I am than flatter us both.")


def character(context: AnswerContext) -> Reply:
    own = context.character
    traits = own.traits
    text = (
        f"I am {words.lower(MANNERS[traits.manner])}. I notice"
        f" {in_first_person(TOPICS[traits.notices])},"
        f" I fear {FEARS[traits.fears]}, and I dream of {PLACES[traits.place]}, where the market"
        f" is a {traits.animal}."
    )
    bent = (
        f"Life has bent me since, on day {own.bends[-1].day}."
        if own.bends
        else "Life has not changed that yet."
    )
    return Reply(text, f"I was born so. {bent}", [_CHARACTER])


def guidance(context: AnswerContext) -> Reply:
    question = context.question
    if acts.is_imperative(question.text) and not (question.is_asked or question.has("help|me")):
        return Reply(
            "I cannot do that on command. I can pause, be careful, bold or thrifty for a day, learn"
            " a rule for when to buy and sell, or set a price alert. My limits and strategy are in"
            " my settings."
        )
    return Reply(
        f"Ask me about {_SUBJECTS}. You can tell me to pause or be careful, feed me, teach me a"
        " rule or set a price alert, and I will ask you to confirm. I cannot buy or sell on"
        " command. /help lists commands."
    )


def misheard(context: AnswerContext) -> Reply:
    if context.question.has("already|repeat\\w*|again|same"):
        return Reply("I did, and I am sorry. That is all I have on it. What part did I leave out?")
    return Reply(
        "I am sorry: I must have misheard you. Ask it again in a few plain words, and I will"
        " try afresh."
    )


def unknown(context: AnswerContext) -> Reply:
    if context.question.score < _PLAINLY_FOREIGN:
        return Reply(
            f"I did not follow that. Could you put it another way? I can speak of {_SUBJECTS}.",
            "I would rather ask than guess.",
        )
    admission = context.pick("I cannot help with that.", "That is beyond me.")
    return Reply(
        f"{admission} I know only the price of ETH and my own life. Ask me about {_SUBJECTS}.",
        "Either it is in none of my records, or I did not follow your words. Try plainer ones.",
    )
