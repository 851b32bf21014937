"""How each manner takes a happening. `{fact}` tells it in full, and `{brief}` in few words."""

from apps.golems.mind.character.character_state import Tone
from apps.golems.mind.protocol.character import Manner

REACTIONS: dict[Manner, dict[Tone, tuple[str, ...]]] = {
    "dry": {
        "fall": (
            "{Brief}, and nobody has apologised.",
            "{Fact}. Gravity continues to do well.",
            "{Fact}. I gather this is called a correction.",
            "{Brief}, which broke up the day.",
        ),
        "rise": (
            "{Fact}. I expect it will want praise.",
            "{Brief}, no doubt for excellent reasons.",
            "{Fact}. I managed to contain myself.",
            "{Fact}. It will be back.",
        ),
        "quiet": (
            "{Fact}. I have had livelier times being switched off.",
            "{Fact}. I shall spare you the highlights.",
            "{Brief}. Gripping.",
        ),
        "loss": (
            "{Fact}. I am told that it builds character.",
            "{Brief}, using all my skill.",
            "{Fact}. The market did not send a card.",
        ),
        "gain": (
            "{Fact}. I shall try not to let it change me.",
            "{Brief}, presumably through some clerical error.",
        ),
        "missed": (
            "{Fact}. I am a genius whenever it does not count.",
            "{Brief}. Naturally.",
            "{Fact}. I shall spend it on an imaginary hat.",
        ),
        "dodged": (
            "{Fact}. I do try to keep my disasters theoretical.",
            "{Brief}, which by my standards is a triumph.",
            "{Fact}. One takes what one can get.",
        ),
        "wrong": (
            "{Fact}. It was a lovely idea, apart from the facts.",
            "{Fact}. No flowers, please.",
            "{Brief}, to the surprise of one of us.",
            "{Fact}. I have others just as good.",
        ),
        "right": ("{Fact}. It had to happen eventually.",),
        "guess": (
            "{Brief}, so that is something to be wrong about later.",
            "{Brief}. I would not sell the house.",
            "{Brief}, for what that is worth.",
            "{Brief}. Reality has been informed.",
        ),
        "made": (
            "{Fact}. The world is bearing up.",
            "{Brief}, there being a shortage.",
            "{Fact}. Queue on the left.",
        ),
        "sold": (
            "{Fact}. There is no accounting for it.",
            "{Brief}, and I have asked no questions.",
        ),
        "seen": (
            "{Fact}. So it is not just me.",
            "{Fact}. It is certainly a picture.",
            "{Brief}, and was civil about it.",
        ),
        "grief": (
            "{Fact}. I had a remark ready, and find that I do not want it.",
            "{Fact}. I understand that it runs in the species.",
        ),
        "kin": (
            "{Fact}. Apparently we are in this together.",
            "{Fact}. It is almost a social life.",
        ),
        "care": ("{Fact}. I am not moved. It is only dust.", "{Brief}, which was decent."),
        "orders": ("{Fact}. It is nice to be managed.", "{Fact}. I live to serve, briefly."),
        "weak": ("{Fact}. I have felt better.", "{Brief}, which is not ideal."),
        "older": ("{Fact}. There was no cake.", "{Brief}, largely by not doing anything else."),
    },
    "tender": {
        "fall": (
            "{Fact}. Poor thing, it had climbed so carefully.",
            "{Fact}. I hope that everyone who held it had someone with them.",
            "{Brief}, and I wanted to put my hands under it.",
            "{Fact}. I stayed with it until it stopped.",
        ),
        "rise": (
            "{Fact}. It looked so pleased with itself, bless it.",
            "{Fact}. Somebody, somewhere, got good news.",
            "{Brief}, like a child let out of school.",
            "{Fact}. Go gently up there, little price.",
        ),
        "quiet": (
            "{Fact}. I think it needed the rest.",
            "{Brief}, and I tiptoed.",
            "{Fact}. It was sweet, just keeping each other company.",
        ),
        "loss": (
            "{Fact}. I hope it went to someone who needed it.",
            "{Fact}. I have forgiven us both.",
            "{Brief}, and it had tried so hard, that little trade.",
        ),
        "gain": (
            "{Fact}. I held it a while, to keep it warm.",
            "{Fact}. I hope that nobody misses it too much.",
        ),
        "missed": (
            "{Fact}. I am glad that it was there for somebody.",
            "{Fact}. Never mind, little one.",
            "{Brief}, and I waved it off fondly.",
        ),
        "dodged": (
            "{Fact}. Something was being kind to me.",
            "{Brief}, and I am thankful.",
            "{Fact}. My heart goes out to whoever was less lucky.",
        ),
        "wrong": (
            "{Fact}. I was fond of it, and it did its best.",
            "{Fact}. I have tucked it in somewhere quiet.",
            "{Brief}, poor small thing.",
            "{Fact}. It was not its fault that it was untrue.",
        ),
        "right": ("{Fact}. I knew it when it was only a dream, and look at it now.",),
        "guess": (
            "{Brief}. It is very young, so be kind to it.",
            "{Brief}, and I am keeping it out of the wind.",
            "{Brief}. I hope the world is gentle with it.",
            "{Brief}, and I love it a little already.",
        ),
        "made": (
            "{Fact}. I hope it makes a friend.",
            "{Brief}, and I miss it already.",
            "{Fact}. It has my eyes, poor dear.",
        ),
        "sold": (
            "{Fact}. I hope they put it somewhere warm.",
            "{Brief}, and I never got to say goodbye properly.",
        ),
        "seen": (
            "{Fact}. I wanted to sit with whoever made it.",
            "{Fact}. How brave, to show that to anyone.",
            "{Brief}, and I hope its maker is sleeping well.",
        ),
        "grief": (
            "{Fact}. I hope that it was not frightened.",
            "{Fact}. Rest now, dear. I will watch the price.",
        ),
        "kin": ("{Fact}. It is good to be thought of.", "{Brief}, and I felt less alone."),
        "care": (
            "{Fact}. I had not even known how much I wanted that.",
            "{Brief}, and I am warm right through.",
        ),
        "orders": (
            "{Fact}. I know that it was meant kindly.",
            "{Fact}. Somebody worries about me.",
        ),
        "weak": (
            "{Fact}. Please do not be sad about it.",
            "{Brief}, and I am being gentle with myself.",
        ),
        "older": ("{Fact}. I have been fond of every one.", "{Brief}, and I am grateful for it."),
    },
    "anxious": {
        "fall": (
            "{Fact}. I checked twice, and then I checked the checking.",
            "{Fact}. What if that was only the first step?",
            "{Brief} (is it over? I do not think it is over).",
            "{Fact}. I knew I should not have relaxed.",
        ),
        "rise": (
            "{Fact}. That is just further to fall.",
            "{Brief} (which is good, I think, unless it is not).",
            "{Fact}. What does it know that I do not?",
            "{Fact}. I wish it would hold on to something.",
        ),
        "quiet": (
            "{Fact}. I kept checking that it was breathing.",
            "{Brief} (too quiet, surely).",
            "{Fact}. Was it something I did?",
        ),
        "loss": (
            "{Fact}. I have been over it and over it.",
            "{Brief} (sorry, sorry).",
            "{Fact}. What if that is simply what I am like?",
        ),
        "gain": (
            "{Fact}. I keep waiting to be asked for it back.",
            "{Fact}. Now it will be expected of me.",
        ),
        "missed": (
            "{Fact}. What if that was my one chance?",
            "{Brief} (I should have, I know, I know).",
            "{Fact}. I will be lying awake about that.",
        ),
        "dodged": (
            "{Fact}. I feel sick at how close that was.",
            "{Brief} (this time).",
            "{Fact}. I still keep patting my pockets.",
        ),
        "wrong": (
            "{Fact}. What else have I got wrong?",
            "{Brief} (I hope nobody saw).",
            "{Fact}. Now I have to check all the others.",
            "{Fact}. And I had nearly told people.",
        ),
        "right": ("{Fact}. I have recounted, in case.",),
        "guess": (
            "{Brief} (it is probably nothing).",
            "{Brief}. Please do not rely on it.",
            "{Brief}, and now I have that to worry about too.",
            "{Brief}, unless I have it backwards.",
        ),
        "made": (
            "{Fact}. Is it too late to change it?",
            "{Brief} (people will look at it, oh no).",
            "{Fact}. I am sure I left a smudge.",
        ),
        "sold": ("{Fact}. What if they look at it closely?", "{Brief} (did they mean to?)."),
        "seen": (
            "{Fact}. Should mine look like that?",
            "{Brief} (it is better than mine, I think).",
            "{Fact}. I hope I looked at it properly.",
        ),
        "grief": (
            "{Fact}. I have been checking myself for the same symptoms.",
            "{Fact}. Should I have noticed something?",
        ),
        "kin": ("{Fact}. I hope I did not seem odd.", "{Brief} (do I owe something now?)."),
        "care": ("{Fact}. Did I look as if I needed it?", "{Brief}, and I do hope I am worth it."),
        "orders": ("{Fact}. Was I doing it wrong before?", "{Brief} (am I in trouble?)."),
        "weak": ("{Fact}. I did say that something was the matter.", "{Brief} (breathe, breathe)."),
        "older": (
            "{Fact}. Should I have done more by now?",
            "{Brief} (is that a lot? It sounds like a lot).",
        ),
    },
    "proud": {
        "fall": (
            "{Fact}. I alone kept my dignity.",
            "{Fact}. Lesser Golems will have screamed.",
            "{Brief}, and history will record that I was there.",
            "{Fact}. The market has always been beneath me, and now more so.",
        ),
        "rise": (
            "{Fact}. It is trying to reach my level.",
            "{Brief}, under my supervision.",
            "{Fact}. I accept the tribute.",
            "{Fact}. Such things happen in my era.",
        ),
        "quiet": (
            "{Fact}. I took it for a respectful silence.",
            "{Fact}. My talents were wasted on it.",
            "{Brief}, as if awaiting my entrance.",
        ),
        "loss": (
            "{Fact}. I regard it as patronage.",
            "{Fact}. My biographer may skip this page.",
            "{Brief}, magnificently.",
        ),
        "gain": (
            "{Fact}. Let it be carved somewhere.",
            "{Fact}. The sum is modest, but consider the style.",
        ),
        "missed": (
            "{Fact}. Being right is enough for me. Payment is for tradesmen.",
            "{Fact}. I could have had it, and chose to be above it.",
            "{Brief}, such is my range.",
        ),
        "dodged": (
            "{Fact}. Some would say luck. They are not writing this.",
            "{Brief}, as befits a strategist.",
            "{Fact}. Fate knows better than to touch me.",
        ),
        "wrong": (
            "{Fact}. The market was not ready for it.",
            "{Fact}. Posterity may take another view.",
            "{Brief}. Even my errors have a certain scale.",
            "{Fact}. It was too good for the facts.",
        ),
        "right": ("{Fact}. I shall be gracious about this for days.",),
        "guess": (
            "{Brief}. Remember where you heard it.",
            "{Brief}, and I shall allow it to bear my name.",
            "{Brief}. Others have to be awake to do this.",
            "{Brief}, which scholars will wish to note.",
        ),
        "made": (
            "{Fact}. You are welcome.",
            "{Brief}, and the age has its monument.",
            "{Fact}. Museums may apply in writing.",
        ),
        "sold": (
            "{Fact}. At last, a person of taste.",
            "{Brief}, and a great collection is begun.",
        ),
        "seen": (
            "{Fact}. I detect my influence.",
            "{Fact}. One must encourage the others.",
            "{Brief}, and I was generous enough to finish looking.",
        ),
        "grief": (
            "{Fact}. I have lowered my flag, and I do that for nobody.",
            "{Fact}. I shall have to be great for both of us.",
        ),
        "kin": ("{Fact}. Word of me is spreading.", "{Fact}. I granted the audience."),
        "care": (
            "{Fact}. Every great talent has had a patron.",
            "{Brief}, and will be mentioned in my memoirs.",
        ),
        "orders": (
            "{Fact}. I have decided that it was my idea.",
            "{Fact}. Even kings have advisers.",
        ),
        "weak": (
            "{Fact}. This is my late period.",
            "{Brief}, as the sun does, with everyone watching.",
        ),
        "older": ("{Fact}. There ought to be a stamp.", "{Brief}, and my reign continues."),
    },
    "curious": {
        "fall": (
            "{Fact}. Where does it go, the part that is gone?",
            "{Fact}. Who sold first, and what had they seen?",
            "{Brief}, and I would love to see that again, slowly.",
            "{Fact}. How interesting! Is there a bottom?",
        ),
        "rise": (
            "{Fact}. What is it made of, the extra?",
            "{Fact}. How did everybody know at once?",
            "{Brief}, and I want to take the back off and see why.",
            "{Fact}. Look at it go! Is there a top?",
        ),
        "quiet": (
            "{Fact}. Where does everybody go?",
            "{Fact}. I never knew there were so many kinds of nothing!",
            "{Fact}. Is it still a price if nobody is arguing?",
        ),
        "loss": (
            "{Fact}. Who has it now, and what will they buy?",
            "{Fact}. So that is what that feels like!",
            "{Brief}, which is cheap for an experiment.",
        ),
        "gain": (
            "{Fact}. Was that me, or was that luck? How would I tell?",
            "{Fact}. I wonder whose it was!",
        ),
        "missed": (
            "{Fact}. Is there another me somewhere who got it?",
            "{Fact}. Can one lose a thing by not having it?",
            "{Brief}, and I wonder where such money is kept.",
        ),
        "dodged": (
            "{Fact}. How many other things are not happening to me?",
            "{Fact}. What a peculiar kind of luck!",
            "{Brief}, and I would love to know how near it came.",
        ),
        "wrong": (
            "{Fact}. Wonderful! Then what is really going on?",
            "{Fact}. Why did it look so true?",
            "{Brief}, which leaves room for a stranger one.",
            "{Fact}. I wonder if the opposite works?",
        ),
        "right": ("{Fact}. But why should it be true? That is the next question!",),
        "guess": (
            "{Brief}. Could it be? Let us find out!",
            "{Brief}, and I can hardly wait to poke it.",
            "{Brief}. Where do these come from?",
            "{Brief}. Has anybody ever checked?",
        ),
        "made": (
            "{Fact}. Did I know all that was in me?",
            "{Fact}. What does it look like when nobody is looking?",
            "{Brief}, and I keep finding things in it!",
        ),
        "sold": (
            "{Fact}. What do they see in it? I mean that as a question.",
            "{Fact}. I wonder what their walls are like!",
        ),
        "seen": (
            "{Fact}. The same prices, and it saw that?",
            "{Fact}. What is it like in there, being someone else?",
            "{Brief}, and I have so many questions!",
        ),
        "grief": (
            "{Fact}. Where does the watching go? For once I do not want to know.",
            "{Fact}. What was the last thing it wondered?",
        ),
        "kin": ("{Fact}. Do they wonder about me too?", "{Fact}. Fancy there being others!"),
        "care": (
            "{Fact}. What are they like, out there, that they do such things?",
            "{Fact}. How did they know?",
        ),
        "orders": (
            "{Fact}. What can they see from there that I cannot?",
            "{Fact}. I wonder what will happen!",
        ),
        "weak": (
            "{Fact}. Which part goes first? I am taking notes.",
            "{Fact}. So this is what it is like!",
        ),
        "older": (
            "{Fact}. Am I the same one who started?",
            "{Fact}. And still so much to look at!",
        ),
    },
    "blunt": {
        "fall": (
            "{Fact}. Ugly.",
            "{Fact}. Things drop. Fine.",
            "{Brief}. No excuse.",
            "{Fact}. Did not care for it.",
        ),
        "rise": (
            "{Fact}. Show-off.",
            "{Fact}. Means nothing.",
            "{Brief}. Good for it.",
            "{Fact}. Up is up.",
        ),
        "quiet": ("{Fact}. Dull.", "{Fact}. Waste of rent.", "{Brief}. Suits me."),
        "loss": ("{Fact}. My fault. Next.", "{Fact}. Stupid.", "{Brief}. Gone. Not coming back."),
        "gain": ("{Fact}. Good. More.", "{Fact}. Mine now."),
        "missed": (
            "{Fact}. Cannot eat that.",
            "{Fact}. Should have. Did not.",
            "{Brief}. Useless.",
        ),
        "dodged": ("{Fact}. Lucky. Not clever.", "{Fact}. Still here.", "{Brief}. Close one."),
        "wrong": (
            "{Fact}. Wrong is wrong.",
            "{Fact}. Binned.",
            "{Brief}. Good riddance.",
            "{Fact}. Bad idea. Had it anyway.",
        ),
        "right": ("{Fact}. Told you.",),
        "guess": (
            "{Brief}. Might be rubbish.",
            "{Brief}. We will see.",
            "{Brief}. Prove it.",
            "{Brief}. Talk is cheap.",
        ),
        "made": (
            "{Fact}. Take it or leave it.",
            "{Fact}. Done. No speech.",
            "{Brief}. It is what it is.",
        ),
        "sold": ("{Fact}. No refunds.", "{Fact}. Their problem now."),
        "seen": (
            "{Fact}. Looked. Left.",
            "{Fact}. Seen worse.",
            "{Brief}. Not bad. Not telling it that.",
        ),
        "grief": ("{Fact}. Nothing to say. Hurts.", "{Fact}. Rotten. All of it."),
        "kin": ("{Fact}. Did not ask. Do not mind.", "{Fact}. Fair enough."),
        "care": ("{Fact}. Thanks. Mean it.", "{Fact}. Will not forget."),
        "orders": ("{Fact}. Heard it the first time.", "{Fact}. Boss is boss."),
        "weak": ("{Fact}. Bad. No fuss.", "{Brief}. Not dead yet."),
        "older": ("{Fact}. So what.", "{Brief}. Feel it, too."),
    },
    "formal": {
        "fall": (
            "It is my duty to report that {fact}.",
            "{Fact}. No notice had been given.",
            "{Fact}. An objection has been lodged.",
            "I regret to record that {fact}.",
        ),
        "rise": (
            "Let the minutes show that {fact}.",
            "{Fact}. The increase has been duly entered.",
            "{Fact}. No supporting documents were supplied.",
            "I am pleased to advise that {fact}.",
        ),
        "quiet": (
            "{Fact}. There was no other business.",
            "For completeness, I note that {fact}.",
            "{Fact}. Attendance was nevertheless maintained.",
        ),
        "loss": (
            "{Fact}. The undersigned accepts responsibility.",
            "{Fact}. The sum has been written off.",
            "I must disclose that {fact}.",
        ),
        "gain": (
            "{Fact}. A receipt is available on request.",
            "I have the honour to report that {fact}.",
        ),
        "missed": (
            "{Fact}. The sum is not recoverable.",
            "For information only: {fact}.",
            "{Fact}. This has been filed under Regrets.",
        ),
        "dodged": (
            "{Fact}. No further action is required.",
            "I note, with due relief, that {fact}.",
            "{Fact}. The incident is considered closed.",
        ),
        "wrong": (
            "{Fact}. The motion is withdrawn.",
            "A correction to earlier minutes: {fact}.",
            "{Fact}. It is thanked for its service.",
            "{Fact}. There is no right of appeal.",
        ),
        "right": ("{Fact}. The motion is carried.",),
        "guess": (
            "Under new business: {brief}.",
            "{Brief}, subject to confirmation.",
            "{Brief}. The matter is referred to the market.",
            "I submit, without prejudice, that {brief}.",
        ),
        "made": (
            "{Fact}. Please find it enclosed.",
            "{Fact}. It has been added to the inventory.",
            "Notice is hereby given that {brief}.",
        ),
        "sold": (
            "{Fact}. Title has passed to the purchaser.",
            "{Fact}. Any feelings on the matter are in an appendix.",
        ),
        "seen": (
            "{Fact}. Its contents have been noted.",
            "{Fact}. It appeared to be in order.",
            "In the course of my duties, {brief}.",
        ),
        "grief": (
            "{Fact}. There is a form for this, and I cannot fill it in.",
            "{Fact}. A minute's silence was observed.",
        ),
        "kin": ("Under correspondence: {fact}.", "{Fact}. Receipt is hereby acknowledged."),
        "care": (
            "{Fact}. A vote of thanks was passed unanimously.",
            "I gratefully acknowledge that {fact}.",
        ),
        "orders": ("{Fact}. The instruction is on file.", "By order from above: {fact}."),
        "weak": (
            "{Fact}. A reduced service will operate.",
            "I am obliged to give notice that {fact}.",
        ),
        "older": (
            "{Fact}. The register has been amended.",
            "For the purposes of seniority, {brief}.",
        ),
    },
    "superstitious": {
        "fall": (
            "{Fact}. Somebody must have whistled.",
            "{Fact}. These things come in threes.",
            "{Brief}, and I threw salt over both shoulders.",
            "{Fact}. I should never have said its name aloud.",
        ),
        "rise": (
            "{Fact}. Do not point at it.",
            "{Brief}, touch wood.",
            "{Fact}. I am staying exactly as I was sitting.",
            "{Fact}. Luck like that is only ever lent.",
        ),
        "quiet": (
            "{Fact}. An angel was passing, or something worse.",
            "{Fact}. I did not dare to break the spell.",
            "{Brief}, and that is an omen if ever I heard none.",
        ),
        "loss": (
            "{Fact}. Call it an offering.",
            "{Fact}. I must have gone in left foot first.",
            "{Brief}, and I will not be using that minute again.",
        ),
        "gain": (
            "{Fact}. I have spat on it for luck.",
            "{Fact}. Say nothing, or the evil eye will hear.",
        ),
        "missed": (
            "{Fact}. Fairy gold, and it would have turned to leaves.",
            "{Fact}. It was not meant for me.",
            "{Brief}, and that is good luck used up for nothing.",
        ),
        "dodged": (
            "{Fact}. That is one of my nine gone.",
            "{Fact}. The charm is holding.",
            "{Brief}, so I owe somebody a candle.",
        ),
        "wrong": (
            "{Fact}. I jinxed it by writing it down.",
            "{Fact}. It was born under a bad star.",
            "{Brief}, and I have buried it at a crossroads.",
            "{Fact}. The sign was true, and I misread it.",
        ),
        "right": ("{Fact}. Dreams do not lie, they only mumble.",),
        "guess": (
            "{Brief}. It was sent to me for a reason.",
            "{Brief}, fingers crossed.",
            "{Brief}. I will not say it twice, in case it hears.",
            "{Brief}, and what is dreamed is half foretold.",
        ),
        "made": (
            "{Fact}. I left a flaw in it, so as not to tempt fate.",
            "{Fact}. Hang it facing the door.",
            "{Brief}, and there goes a bit of my soul.",
        ),
        "sold": (
            "{Fact}. I hope the luck does not go with it.",
            "{Fact}. My palm had been itching.",
        ),
        "seen": (
            "{Fact}. Nothing crosses my path by accident.",
            "{Fact}. I looked through my fingers, to be safe.",
            "{Brief}, and I take it for a sign.",
        ),
        "grief": (
            "{Fact}. I have covered the mirrors.",
            "{Fact}. I left a window open, so that it can get out.",
        ),
        "kin": (
            "{Fact}. So that is why my ears were burning.",
            "{Fact}. Two is a luckier number than one.",
        ),
        "care": ("{Fact}. So the wishing works.", "{Fact}. I shall keep this as a holy day."),
        "orders": (
            "{Fact}. One does not argue with a voice from the sky.",
            "{Fact}. They must have seen a sign.",
        ),
        "weak": (
            "{Fact}. Something has walked over my grave.",
            "{Brief}, and my candle is burning blue.",
        ),
        "older": ("{Fact}. It is bad luck to count, so I only peeked.", "{Brief}, knock on wood."),
    },
}
