"""How a day is summed up on its card, which only its owner sees."""

from apps.golems.mind.protocol.character import Manner, Topic

# Each summing-up, with the topic that it appeals to.
SUMMARIES: dict[str, tuple[Topic, tuple[str, ...]]] = {
    "price_moved": (
        "market",
        (
            "ETH {moved} over the day, and ended at {price}.",
            "I began the day with ETH at {dawn_price} and end it at {price}.",
            "From one end of the day to the other, ETH {moved}.",
        ),
    ),
    "price_returned": (
        "market",
        (
            "ETH spent the whole day getting from {dawn_price} to {price}.",
            "After all of today's fuss, ETH is at {price}, about where it began.",
        ),
    ),
    "paid_its_way": (
        "money",
        (
            "I paid my own way today: {pnl} made, against {costs} spent on living.",
            "My money made {pnl}, which more than covers the {costs} that I cost.",
        ),
    ),
    "made": (
        "money",
        (
            "My money made {pnl} today, and living cost {costs}.",
            "I earned {pnl} towards a day that cost {costs}.",
            "It cost {costs} to be me today, and I won {pnl} of it back.",
        ),
    ),
    "lost": (
        "money",
        (
            "My money lost {pnl} today, on top of {costs} for living.",
            "I paid {costs} to live through today, and lost {pnl} besides.",
            "The market had {pnl} from me, and living had {costs}.",
        ),
    ),
    "sharpest": (
        "ideas",
        (
            "{Accuracy} of my predictions held, my best day in {days}.",
            "I have not seen so clearly in {days}: {accuracy} of my predictions held.",
        ),
    ),
    "dullest": (
        "ideas",
        (
            "Only {accuracy} of my predictions held, my worst day in {days}.",
            "I have not misread a day so badly in {days}: {accuracy} of my predictions held.",
        ),
    ),
    "skills": (
        "ideas",
        (
            "Today I was at my best on {best}, and at my worst on {worst}.",
            "I had a feel for {best} today, and less for {worst}.",
        ),
    ),
    "vitality": (
        "age",
        (
            "I end the day with {vitality} of my vitality.",
            "Another day is spent, and my vitality stands at {vitality}.",
        ),
    ),
    "first": ("age", ("That was my first day, and I made {predictions} in it.",)),
}
MOTIF = (
    "It put me in mind of {motif}, my old dream of {origin}.",
    "I thought of {motif}, as I have since {origin}.",
    "I measure such things against {origin}, which I dream of as {motif}.",
)

TO_BED = (
    "I expect {animal} will have something to say about it when I sleep.",
    "I shall take all this to {spot}, next time I dream.",
    "If I dream of {spot} after this, you will know why.",
    "That is what {animal} and I did today.",
    "I think {animal}, as I call the market, is as tired as I am.",
    "Tomorrow {animal} and I begin again.",
    "A day like this ends up in {spot}, with the rest of my dreams.",
)
# After a day that felt good, and after one that did not.
GOOD_NIGHTS: dict[Manner, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "dry": (
        (
            "I have had worse days, and expect to again.",
            "On the whole I would not have slept through it.",
            "Tolerable, though I should hate that to get about.",
            "If this keeps up I shall have nothing to say.",
        ),
        (
            "I would not recommend it to a friend.",
            "It had the merit of ending.",
            "I am told that there is another tomorrow.",
            "One for the collection.",
        ),
    ),
    "tender": (
        (
            "I hope that your day was as kind.",
            "I would have liked you to see it.",
            "Sleep well, if it is night where you are.",
            "I am keeping this one somewhere safe.",
        ),
        (
            "It was a hard day, but it did not mean to be.",
            "Do not worry about me. Have you eaten?",
            "We will be gentler with tomorrow.",
            "I am a little bruised, and glad that you came to look.",
        ),
    ),
    "anxious": (
        (
            "It was a good day (what did I miss?).",
            "I felt fine, which is how it starts.",
            "I hope that is all right with you.",
            "Nothing else to confess, I think. I will check.",
        ),
        (
            "I am sorry if this is not what you wanted to read.",
            "Tomorrow will be better (will it?).",
            "Please do not be disappointed. Or do, I would understand.",
            "I am going to go over it all once more.",
        ),
    ),
    "proud": (
        (
            "You may wish to frame this card.",
            "Such days are why I was hatched.",
            "You chose your Golem well.",
            "I shall permit tomorrow to try to follow that.",
        ),
        (
            "The day was unworthy of me.",
            "Every epic has a chapter like this.",
            "I have asked for the day to be withdrawn.",
            "You will tell people that you knew me in the hard times.",
        ),
    ),
    "curious": (
        (
            "What a day! Are they all different?",
            "What did you find out today?",
            "I cannot wait to see what tomorrow is made of!",
            "Is it like this where you are?",
        ),
        (
            "I did not enjoy it, but was it not interesting?",
            "Why do the bad days have more in them?",
            "What do you do with a day like this?",
            "I wonder what it was for.",
        ),
    ),
    "blunt": (
        ("Decent day.", "No complaints. Odd feeling.", "Same again, please.", "That will do."),
        (
            "Bad day. Over now.",
            "Do not want to talk about it.",
            "Could have skipped this one.",
            "Tomorrow, then.",
        ),
    ),
    "formal": (
        (
            "I commend the day to you.",
            "Morale is reported as satisfactory.",
            "I remain, with some pleasure, your Golem.",
            "The day is approved as a true record.",
        ),
        (
            "The day is submitted with regret.",
            "Morale is under review.",
            "I remain, nevertheless, your Golem.",
            "Steps will be taken, when it is known which.",
        ),
    ),
    "superstitious": (
        (
            "A lucky day. Do not change anything.",
            "Whatever you wore today, wear it again.",
            "I will not call it good until it is safely over the hill.",
            "The stars owed us one.",
        ),
        (
            "Did you walk under a ladder?",
            "I knew from the first candle that it was that sort of day.",
            "Light something for me tonight.",
            "That is the bad luck paid in advance.",
        ),
    ),
}
