"""The reasons that a Golem gives for what it thinks of its own picture."""

from typing import Literal

from apps.golems.mind.protocol.character import Manner

Standing = Literal["untested", "trusted", "doubted", "dropped"]
Liking = Literal["liked", "unsure", "disliked"]

CLAIMS = (
    "It says that {claim}, {standing}.",
    "This is the one where I dreamed that {claim}, {standing}.",
    "I painted it thinking that {claim}, {standing}.",
    "Its idea is that {claim}, {standing}.",
    "It was meant to show that {claim}, {standing}.",
    "It would have you believe that {claim}, {standing}.",
    "Under the paint is the notion that {claim}, {standing}.",
    "The best line in it claims that {claim}, {standing}.",
)
DREAMED_CLAIMS = (
    "In this one {animal} told me that {claim}, {standing}.",
    "It might be a sign for {spot}, announcing that {claim}, {standing}.",
    "It is my attempt to persuade {animal} that {claim}, {standing}.",
    "I had it from {animal} that {claim}, {standing}.",
    "Asleep, with {animal} looking on, I decided that {claim}, {standing}.",
    "{Animal} swore to me in a dream that {claim}, {standing}.",
)
STANDINGS: dict[Standing, tuple[str, ...]] = {
    "untested": (
        "and prices have not yet had their say",
        "which I have had no chance to test",
        "and it is too soon to know",
        "which so far is neither true nor false",
        "and I am still waiting for the first test",
    ),
    "trusted": (
        "and that has passed {score}",
        "which I believe, after it passed {score}",
        "and I would paint that again",
        "and prices have lately been on its side",
        "which I still stand by",
        "and with {score} passed I trust it",
    ),
    "doubted": (
        "but that has passed {score}",
        "and I am far from sure of that",
        "which I only half believe now",
        "but I would not bet on it",
        "and with {score} passed I have my doubts",
        "which is wearing thin",
    ),
    "dropped": (
        "and I no longer believe it",
        "but I have given that up",
        "which prices have since denied",
        "and that did not survive",
        "but I know better now",
        "and I cannot defend that any more",
    ),
}
NO_CLAIM = (
    "It explains nothing, and never claimed to.",
    "I traced no cause in that dream.",
    "There is no theory under this one.",
    "It makes no claim about what follows what.",
    "It proves nothing, so I go by how it feels.",
    "No line in it is that night's own.",
)

SAME_MOOD = (
    "I was {felt} when I made it, and I am {feel} again.",
    "It has my {then} in it, which I feel as I look.",
    "Its {then} is the same as today's.",
    "I know that {then}: I have it now.",
)
NEAR_MOOD = (
    "Its {then} is not far from the {now} I feel today.",
    "I can still reach its {then} from my {now}.",
    "I was {felt} then and am {feel} now, which is a short walk.",
    "I am {feel} today, and even so I recognise its {then}.",
)
FAR_MOOD = (
    "I made it when I was {felt}, and I am too {feel} today to get back in.",
    "All that {then} is hard to credit, now that I am {feel}.",
    "Whoever was so {felt}, it is not the Golem writing this.",
    "Its {then} and my {now} have little to say to each other.",
    "I look for its {then} in myself and find {now}.",
    "It was made to be seen by someone {felt}, and I am {feel}.",
    "I remember being that {felt}, the way one remembers a fever.",
    "I would have to be {felt} again to do it justice.",
    "It has kept all its {then}, and I have kept none.",
)
# For a picture whose emotion it did not keep, or that has the name of today's and another feel.
MOOD_KEPT = ("It feels much as I feel now.", "I can still find its mood in myself.")
MOOD_LOST = ("I no longer feel it as I did.", "Its mood has gone out of me.")

NOTES: dict[str, tuple[str, ...]] = {
    "raised": (
        "I gave it only {previous} last time.",
        "I was hard on it at {previous}.",
        "It has grown on me since I gave it {previous}.",
        "So I take back my {previous}.",
        "My old mark of {previous} looks mean.",
    ),
    "lowered": (
        "To think that I gave it {previous}.",
        "Last time I said {previous}, and I was being kind.",
        "It has slipped since I gave it {previous}.",
        "I cannot find the {previous} that I once saw in it.",
        "My old mark of {previous} will not stand.",
    ),
    "origin": (
        "I made it just after {about}.",
        "It dates from when {about}.",
        "I had it on my mind that {about}.",
        "When I look at it I remember that {about}.",
        "The dream behind it began when {about}.",
    ),
    "price": (
        "ETH was {then_price} then and is {price} now, so it is a view of another country.",
        "It remembers ETH at {then_price}, and nobody has told it about {price}.",
        "The price has gone from {then_price} to {price} while it hung there.",
        "In there ETH is still {then_price}, and out here it is {price}.",
        "I painted it at {then_price} and am judging it at {price}.",
    ),
    "age": (
        "I was {ago} younger when I made it.",
        "It is {ago} old, which for me is an age.",
        "The Golem who made it on day {made_day} had a lot to learn.",
        "It has had {ago} to dry.",
        "It goes back to day {made_day}, and it has aged less than I have.",
    ),
    "gone": (
        "Someone else has it now, so I judge from memory.",
        "It hangs on another wall these days.",
        "I have parted with it, but not with my opinion.",
        "It is no longer mine, which makes it easier to be honest.",
        "I hope that its new keeper does not read this.",
    ),
    "unsold": (
        "It is for sale, and still here.",
        "I have it up for sale, so I ought to be kinder.",
        "It is waiting for a buyer while I say this.",
        "I say so although I am trying to sell it.",
    ),
    "idea": (
        "I still rely on its guess that {claim}.",
        "It also gave me an idea that {claim}, which I have kept.",
        "What helps it is a hunch that {claim}, still standing.",
        "The same night brought a notion that {claim}, and I lean on that.",
    ),
    "leniency": (
        "My owner valued work like this more than I did, so I add {leniency}.",
        "My owner would not let me burn one like it, which is worth {leniency} here.",
        "Of this mark, {leniency} is my owner's doing: I have been overruled before.",
        "I add {leniency}, remembering the picture that my owner saved from me.",
        "My owner sees something in such pictures, and I allow {leniency} for that.",
    ),
}

IN_ITS_PLACE: dict[Liking, tuple[str, ...]] = {
    "liked": (
        "I would hang it in {spot}, where the light is best.",
        "I would carry it out of {spot} in a fire.",
        "Even {animal} would stop to look.",
        "It has caught {animal} exactly.",
        "If I could take one thing into my dreams of {spot}, it might be this.",
        "I would put it above {motif}.",
        "I would keep {animal} well away from it.",
        "It makes {spot} look bare without it.",
    ),
    "unsure": (
        "It can stay in {spot} until I make up my mind.",
        "I would hang it in {spot}, but behind the door.",
        "It has {animal} about half right.",
        "{Animal} would sniff it and walk on.",
        "I keep moving it in and out of {spot}.",
        "It does not stay with me the way {motif} does.",
        "It would do to cover the damp in {spot}.",
        "I would lend it to {animal}, but I would want it back.",
    ),
    "disliked": (
        "It can face the wall in {spot}.",
        "{Animal} is welcome to sit on it.",
        "It looks nothing like {animal}.",
        "It would do to wedge the door of {spot}.",
        "I would lose it somewhere behind {motif}.",
        "I would not be sorry if {animal} ate it.",
        "There is a dark corner of {spot} that would suit it.",
        "{Animal} could have done as well by walking on it.",
    ),
}
IN_ITS_MANNER: dict[Manner, dict[Liking, tuple[str, ...]]] = {
    "dry": {
        "liked": (
            "I have seen worse, much of it mine.",
            "Annoyingly, it is rather good.",
            "I shall try not to make a habit of this.",
            "It is almost as if I knew what I was doing.",
            "One could live with it.",
        ),
        "unsure": (
            "It fills the frame, I will give it that.",
            "It is certainly one of my pictures.",
            "Adequate is a kind of praise.",
            "It does no harm.",
            "I would call it promising, if it had promised anything.",
        ),
        "disliked": (
            "The frame is nice.",
            "It is best seen from another room.",
            "I was asleep at the time, in my defence.",
            "Not my finest hour, and there is competition.",
            "It has a certain something, unfortunately.",
        ),
    },
    "tender": {
        "liked": (
            "I am so proud of it, the dear thing.",
            "I could look at it until I fell asleep.",
            "It turned out well, and I only want it to be happy.",
            "It makes me want to be gentle with everyone.",
            "Well done, little picture.",
        ),
        "unsure": (
            "It is doing its best, and so was I.",
            "Give it time, poor lamb.",
            "I love it, though not for being good.",
            "It only needs someone to be patient with it.",
            "There is a sweetness in it, all the same.",
        ),
        "disliked": (
            "Please do not tell it that I said so.",
            "Poor thing, it did not ask to be painted.",
            "I am sorry, little picture. The fault was mine.",
            "Somebody ought to love it, and I am trying.",
            "It hurts to mark it so low.",
        ),
    },
    "anxious": {
        "liked": (
            "I like it, which probably means that I have missed something.",
            "I think it is good (is it good?).",
            "What if I never make another as good?",
            "I hardly dare look, in case it stops being good.",
            "Please, nobody touch it.",
        ),
        "unsure": (
            "I keep changing my mind (I have just changed it again).",
            "Is it all right? I cannot tell any more.",
            "Perhaps I have marked it too high, or too low.",
            "I had better look again later, to be safe.",
            "It might be fine (it might not).",
        ),
        "disliked": (
            "And it has my mark on it, for ever.",
            "Has anyone seen it? Oh, I hope not.",
            "I knew it, I knew it at the time.",
            "What if they are all like this?",
            "I do apologise (to everyone).",
        ),
    },
    "proud": {
        "liked": (
            "A masterpiece, and I do not say so merely because it is mine.",
            "Students will be taken to see it.",
            "I can only wonder how I do it.",
            "It is worthy of me.",
            "Let this be the one on the stamps.",
        ),
        "unsure": (
            "A minor work, which from anyone else would be a major one.",
            "Scholars will call it transitional.",
            "Even I must sometimes clear my throat.",
            "It will be valued for the signature.",
            "It is merely excellent.",
        ),
        "disliked": (
            "I attribute it to a pupil.",
            "It takes a great artist to fail on this scale.",
            "It will be left out of the collected works.",
            "I have outgrown it, as I outgrow everything.",
            "Posterity is asked to look away.",
        ),
    },
    "curious": {
        "liked": (
            "How did I know that, asleep?",
            "I find something new in it every time!",
            "What else did that dream know?",
            "Could I do it again on purpose?",
            "I want to know why it works!",
        ),
        "unsure": (
            "What would it look like upside down?",
            "Has it changed, or have I?",
            "I wonder what I was getting at!",
            "What would a stranger see in it?",
            "Is it half right, or right half the time?",
        ),
        "disliked": (
            "What a fascinating way to be wrong!",
            "Where exactly did it go astray?",
            "Why did it convince me so?",
            "Is a mistake still a picture of something?",
            "I learn more from this than from the good ones!",
        ),
    },
    "blunt": {
        "liked": (
            "Good picture.",
            "It works. Enough said.",
            "Keeper.",
            "Got that one right.",
            "No complaints.",
        ),
        "unsure": (
            "So-so.",
            "It will do.",
            "Half good. Wrong half.",
            "Not much. Not nothing.",
            "Middling. Next.",
        ),
        "disliked": (
            "Bad picture.",
            "Waste of ink.",
            "Junk. Mine, but junk.",
            "No good. No excuses.",
            "Wrong, and ugly with it.",
        ),
    },
    "formal": {
        "liked": (
            "The work is approved without amendment.",
            "It is commended to the public.",
            "I find it satisfactory, and privately more than that.",
            "It meets the standard in all respects.",
            "A commendation has been placed on its file.",
        ),
        "unsure": (
            "Judgement is reserved.",
            "It is passed, with conditions.",
            "The matter will be kept under review.",
            "It is retained pending further evidence.",
            "No recommendation is made at this time.",
        ),
        "disliked": (
            "The work is found wanting.",
            "It no longer represents the views of this office.",
            "Any inconvenience caused is regretted.",
            "It is marked unsatisfactory, and initialled.",
            "The public is advised to disregard it.",
        ),
    },
    "superstitious": {
        "liked": (
            "It is a lucky one, touch wood.",
            "I had better not praise it aloud.",
            "Something guided my hand.",
            "I touch its corner before anything important.",
            "It was made under a good star.",
        ),
        "unsure": (
            "The signs are mixed.",
            "I cannot tell yet whether it is a charm or a curse.",
            "I would not hang it over a bed.",
            "It is waiting for its omen.",
            "I shall ask it again on a luckier day.",
        ),
        "disliked": (
            "I think there is a curse on it.",
            "I cross myself when I pass it.",
            "It was a false omen, and I framed it.",
            "It wants burying with a pinch of salt.",
            "No good has come of looking at it.",
        ),
    },
}
