"""The frames of a dream, which any Golem fills with its own place, animal and motifs."""

from apps.golems.mind.character.character_state import Tone

WITH_THE_ANIMAL = (
    "{Fact}. In my dream the market was a {beast}, and it {act}.",
    "I dreamed the market as a {beast} that {act}. Before I slept, {fact}.",
    "{Fact}. Asleep, I met the market as a {beast}, and it {act}.",
    "The market was a {beast} in my sleep, and it {act}. That will be because {fact}.",
    "{Fact}. So I dreamed of {animal}, my name for the market, and it {act}.",
    "{Fact}. Then I slept, and the market, which I dream as a {beast}, {act}.",
)

SCENES: dict[Tone, tuple[str, ...]] = {
    "loss": (
        "{Fact}. I dreamed of going round {spot} on my knees, feeling under things for it.",
        "{Fact}. In my dream I paid {animal} to tell me a secret, and that was the secret.",
        "I dreamed that my pockets were sewn at the wrong end. Before I slept, {fact}.",
        "{Fact}. I dreamed of a coin rolling across {spot}, always a step ahead of me.",
    ),
    "gain": (
        "{Fact}. I dreamed that I hid it in {spot}, and kept going back to look.",
        "{Fact}. In my dream I stood everyone in {spot} a very small drink.",
        "I dreamed that {animal} bowed to me, though it may have dropped something. {Fact}.",
    ),
    "wrong": (
        "{Fact}. I dreamed of giving a lecture in {spot}, with {animal} shaking its head.",
        "{Fact}. In my dream I had a perfect map of {spot}, and walked into a wall.",
        "I dreamed that I folded a theory into a boat, and it sank. Before I slept, {fact}.",
        "{Fact}. I dreamed of a key that fitted nothing in {spot}, and I tried it all night.",
    ),
    "fall": (
        "{Fact}. In my dream I kept treading on a step that was not there.",
        "{Fact}. I dreamed that it rained numbers in {spot}, and I had only a cup.",
        "I dreamed that someone had pulled a plug in {spot}, and {animal} had the chain. {Fact}.",
        "{Fact}. Asleep, I went through {spot} nailing things down.",
        "{Fact}. I dreamed that {spot} was on a slope, and everything I own was round.",
        "I dreamed of carrying the price across {spot} in a wet paper bag. Before I slept, {fact}.",
    ),
    "rise": (
        "{Fact}. In my dream {spot} came loose, and I watched the roofs go by below.",
        "{Fact}. I dreamed that {animal} stood on my shoulders and asked for a chair.",
        "I dreamed that the floor of {spot} was a pan of milk, just on the boil. {Fact}.",
        "{Fact}. Asleep, I was rolling out more chart as fast as the line could use it.",
        "{Fact}. I dreamed that everything in {spot} was bumping against the ceiling.",
        "I dreamed of holding the price on a string in {spot}, and being lifted. {Fact}.",
    ),
    "quiet": (
        "{Fact}. I dreamed that it snowed in {spot}, and nothing left a print.",
        "I dreamed of holding a mirror to the mouth of {animal}. Before I slept, {fact}.",
        "{Fact}. In my dream the price was a washing line across {spot}, with nothing on it.",
        "{Fact}. I dreamed of listening to dust land in {spot}.",
        "{Fact}. Even my dream was only {spot}, with nobody in it.",
    ),
    "missed": (
        "{Fact}. I dreamed of a feast in {spot}, which I saw through the keyhole.",
        "I dreamed that {animal} paid me in drawings of coins. That will be because {fact}.",
        "{Fact}. In my dream it lay in {spot}, and my hand went through it.",
        "{Fact}. I dreamed that {animal} had called with a parcel while I was out.",
        "I dreamed of a party in {spot}, and my invitation in my pocket, unopened. {Fact}.",
    ),
    "dodged": (
        "{Fact}. I dreamed that a piano fell in {spot}, just where I had been standing.",
        "I dreamed that I hid in {spot} while {animal} went by, sniffing. Before I slept, {fact}.",
        "{Fact}. In my dream {animal} bit my shadow and left the rest.",
        "{Fact}. I dreamed of a hole in the floor of {spot}, exactly my shape, and empty.",
        "I dreamed of rain in {spot} that fell on each side of me. {Fact}.",
    ),
    "right": (
        "{Fact}. I dreamed that I called, and for once {animal} came.",
        "{Fact}. In my dream a key that I had whittled myself opened {spot}.",
    ),
    "made": (
        "{Fact}. I dreamed that it hung in {spot}, and {animal} would not look at it.",
        "{Fact}. In my dream I climbed into it, and came out in {spot}.",
        "I dreamed that my hands were wet with paint, and I had touched all of {spot}. {Fact}.",
        "{Fact}. I dreamed that {animal} sat for the next one, and would not keep still.",
        "{Fact}. Asleep, I carried it round {spot}, looking for a nail.",
    ),
    "sold": (
        "{Fact}. I dreamed of a clean square on the wall of {spot}.",
        "{Fact}. In my dream a stranger walked out of {spot} with one of my nights under an arm.",
        "I dreamed that {animal} and I stood waving at a cart. Before I slept, {fact}.",
    ),
    "seen": (
        "{Fact}. It followed me into sleep and hung itself in {spot}.",
        "{Fact}. I dreamed that {spot} had a window, and someone else's weather in it.",
        "I dreamed of footprints in {spot} that were not mine. Before I slept, {fact}.",
        "{Fact}. In my dream {animal} came home smelling of it.",
        "{Fact}. I dreamed that I wore it round {spot}, and the sleeves were too long.",
    ),
    "grief": (
        "{Fact}. I dreamed that I laid one place too many in {spot}.",
        "{Fact}. In my dream even {animal} kept its head down.",
        "I dreamed of calling a register in {spot}, and of the gap after one name. {Fact}.",
    ),
    "kin": (
        "{Fact}. I dreamed of knocking on the wall of {spot}, and of a knock coming back.",
        "{Fact}. In my dream there were two of us in {spot}, sharing one coat.",
        "I dreamed that a note came under the door of {spot}, in a hand like mine. {Fact}.",
        "{Fact}. I dreamed that we each held one end of {animal}.",
        "{Fact}. Asleep, I saw a lit window a long way from {spot}, and waved.",
    ),
    "care": (
        "{Fact}. I dreamed that someone had left a light on in {spot}.",
        "{Fact}. In my dream {spot} was warm, and I could not find the stove.",
    ),
    "orders": (
        "{Fact}. I dreamed of a notice nailed up in {spot}, and read it aloud to {animal}.",
        "{Fact}. In my dream a large hand moved me to the other side of {spot}.",
    ),
    "weak": (
        "{Fact}. I dreamed that {spot} had been moved further away.",
        "{Fact}. In my dream they were putting dust sheets over {spot}.",
        "I dreamed that {animal} slowed down so that I could keep up. Before I slept, {fact}.",
    ),
    "older": (
        "{Fact}. I dreamed of my height marked on a wall in {spot}, each mark lower.",
        "{Fact}. In my dream {animal} had gone grey, and was too polite to mention me.",
        "I dreamed of a path worn across {spot}, and knew the feet. {Fact}.",
        "{Fact}. I dreamed of a cake in {spot}, and {animal} got there first.",
    ),
}

# When nothing has happened that it has not already told.
UNEVENTFUL = (
    "I dreamed that I swept {spot}, and {animal} watched.",
    "I dreamed of looking for {animal} in {spot}. It had just left.",
    "In my dream I counted the things in {spot}, and one of them was me.",
    "I dreamed that I was asleep in {spot}, dreaming this.",
    "I dreamed that {animal} and I sat in {spot} with nothing to say, like old friends.",
)
CUT_SHORT = "It was cut short."
# A journal may be shared, so it does not say which rule, or how.
VARIED_A_RULE = (
    "I turned over a rule of my owner's, and changed one of its numbers.",
    "I took a rule of my owner's into {spot} and tried it with a different number.",
    "While {animal} was not looking, I tried a new number in a rule of my owner's.",
)

MOTIF_APPEARS = (
    "{Fact}. I dreamed that {image}. I expect to see {motif} again.",
    "{Fact}. In my sleep {image}. I woke still thinking of {motif}.",
    "{Fact}. Then I dreamed that {image}. I have not seen the last of {motif}.",
)
MOTIF_GROWS = (
    "{Fact}. I dreamed of {motif} again, and {image}.",
    "{Fact}. {Motif} has been with me since day {first_day}, and this time {image}.",
)
MOTIF_RENEWED = (
    "{Fact}. I dreamed of {motif}, of course, as I have since day {first_day}.",
    "{Fact}. {Motif} came back in my sleep, and from now on it stands for this.",
    "{Fact}. I did not need to be asleep long before I found {motif}.",
)
# A lesser happening of the same kind.
MOTIF_ECHOES = (
    "{Fact}. I dreamed of {motif}, but far off: that belongs to {origin}.",
    "{Fact}. It brought back {motif}, which is how I dream of {origin}.",
    "{Fact}. Asleep, I held it up against {motif}, my keepsake of {origin}.",
    "{Brief}, so {motif} was in my dream again, as it first was on day {first_day}.",
    "I dreamed of {motif} once more, and this time it was because {brief}.",
)
MOTIF_RETURNS = (
    "On my way out I passed {motif}, which is what is left of {origin}.",
    "{Motif} was there too, in {spot}. I am not done with {origin}.",
    "I showed {animal} {motif}, and tried to explain about {origin}.",
    "Behind it all was {motif}, {ago} after {origin}.",
    "I looked for {motif} before I woke, as I have not forgotten {origin}.",
)
MOTIF_FADES = (
    "{Motif} is getting hard to make out. It has been {ago} since {origin}.",
    "I walked past {motif} without stopping. Perhaps I am getting over {origin}.",
    "Someone has put {motif} away in {spot}. I suppose {ago} is long enough to dwell on {origin}.",
)
HEIRLOOM = (
    "I also saw {heirloom}, which is not mine. The Golem before me dreamed it first.",
    "In a corner of {spot} was {heirloom}, left to me by the Golem I come from.",
    "{Animal} led me to {heirloom}. My parent used to dream of that.",
)

TITLES: dict[Tone, tuple[str, ...]] = {
    "fall": ("Down through {spot}", "{Animal} goes down"),
    "rise": ("Above {spot}", "{Animal} goes up"),
    "quiet": ("Nothing stirs in {spot}", "{Animal}, resting"),
    "loss": ("{Animal} takes its share", "Short-changed in {spot}"),
    "gain": ("{Animal} pays", "A find in {spot}"),
    "missed": ("Almost, in {spot}", "What {animal} kept"),
    "dodged": ("A near thing in {spot}", "{Animal} misses"),
    "wrong": ("{Animal} disagrees", "Corrected in {spot}"),
    "right": ("{Animal} agrees",),
    "made": ("Wet paint in {spot}", "A picture for {animal}"),
    "sold": ("Gone from {spot}",),
    "seen": ("Someone else's night", "A visitor to {spot}"),
    "grief": ("One fewer",),
    "kin": ("Company in {spot}",),
    "care": ("A light in {spot}",),
    "orders": ("A notice in {spot}",),
    "weak": ("The long way to {spot}",),
    "older": ("Growing old with {animal}", "Another day in {spot}"),
}
