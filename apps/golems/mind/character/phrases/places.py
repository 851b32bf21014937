"""Where a Golem's dreams are set, and the things there that can become its motifs."""

from typing import NamedTuple

from apps.golems.mind.character.character_state import Tone
from apps.golems.mind.protocol.character import Place


class Image(NamedTuple):
    name: str  # singular
    appears: str  # a clause, for the dream that it is first in
    grows: str  # for a dream after something greater of the kind


class Scenery(NamedTuple):
    spots: tuple[str, ...]  # each is somewhere that one can be "in"
    images: dict[Tone, Image]


def _scenery(spots: str, **images: tuple[str, str, str]) -> Scenery:
    return Scenery(
        tuple(spots.split(", ")),
        {tone: Image(*images[tone]) for tone in MOTIF_TONES},
    )


MOTIF_TONES: tuple[Tone, ...] = ("fall", "rise", "quiet", "loss", "gain", "grief", "care")

SCENERY: dict[Place, Scenery] = {
    "lighthouse": _scenery(
        "the lamp room, the oil store, the keeper's kitchen, the boathouse, the foghorn shed",
        fall=(
            "the drowned stair",
            "the lighthouse stair kept going down, under the sea",
            "it went down another turn, to where the fish are blind",
        ),
        rise=(
            "the high tide",
            "the tide came up to the lamp room and looked in",
            "it closed over the lamp, which went on shining",
        ),
        quiet=(
            "the long fog",
            "fog sat on the lighthouse and the horn would not sound",
            "it came indoors and took a chair",
        ),
        loss=(
            "the wreck",
            "a small boat broke up on the rocks below my own light",
            "it had a larger boat on top of it",
        ),
        gain=(
            "the green bottle",
            "a green bottle washed up at the lighthouse with a coin in it",
            "it had a second coin in it, too big for the neck",
        ),
        grief=(
            "the dark tower",
            "the next lighthouse along the coast went dark",
            "the one beyond it went dark too",
        ),
        care=(
            "the supply boat",
            "a supply boat reached the lighthouse through heavy sea",
            "it came again, low in the water",
        ),
    ),
    "station": _scenery(
        "the waiting room, the signal box, the ticket hall, the parcels office, the engine shed",
        fall=(
            "the runaway train",
            "a train went through my station downhill, with nobody driving",
            "it came through with more carriages, and took the clock with it",
        ),
        rise=(
            "the mountain express",
            "an express left my station straight up the side of a mountain",
            "it ran out of mountain and kept going",
        ),
        quiet=(
            "the stopped clock",
            "the station clock stopped, and no train came to contradict it",
            "swallows had nested behind its hands",
        ),
        loss=(
            "the lost suitcase",
            "my suitcase left the station without me",
            "it went by again, with more of my things in it",
        ),
        gain=(
            "the first-class ticket",
            "I found a first-class ticket on the platform, in my name",
            "it turned out to be a return",
        ),
        grief=(
            "the empty platform",
            "a train pulled out, and the platform opposite mine was empty",
            "it had grown longer, and had one more bench",
        ),
        care=(
            "the tea trolley",
            "a tea trolley came down the whole platform, just for me",
            "it came back, with buns",
        ),
    ),
    "orchard": _scenery(
        "the apple loft, the cider house, the long grass, the potting shed, the nettle patch",
        fall=(
            "the stripped tree",
            "every apple on one tree came down at once",
            "it dropped its leaves as well, and then its branches",
        ),
        rise=(
            "the tall ladder",
            "my orchard ladder put out new rungs faster than I could climb",
            "it went up through a cloud, and there were apples there too",
        ),
        quiet=(
            "the silent hive",
            "I put my ear to the orchard hive and heard nothing at all",
            "the silence had spread from it to the birds",
        ),
        loss=(
            "the wormy apple",
            "I bit the best apple in the orchard and met the worm",
            "it was mostly worm",
        ),
        gain=(
            "the golden pear",
            "one of my apple trees bore a single golden pear",
            "it had grown so heavy that I propped the branch",
        ),
        grief=(
            "the stump",
            "there was a stump in the orchard where the next tree had been",
            "there was a fresh one beside it",
        ),
        care=(
            "the watering can",
            "someone had been through the orchard with a watering can",
            "it stood at my roots, full again",
        ),
    ),
    "theatre": _scenery(
        "the wings, the orchestra pit, the dressing room, the cheap seats, the prompter's box",
        fall=(
            "the trapdoor",
            "a trapdoor opened under me in the middle of my big speech",
            "it had another trapdoor at the bottom of it",
        ),
        rise=(
            "the flying wire",
            "a wire hooked my collar and flew me up over the stage",
            "it took me out through the theatre roof",
        ),
        quiet=(
            "the long interval",
            "the curtain came down for the interval and stayed down",
            "people had begun to raise families in it",
        ),
        loss=(
            "the thrown tomato",
            "I took my bow and someone threw a tomato",
            "it came again, still in the tin",
        ),
        gain=(
            "the single rose",
            "a single rose landed on the stage, and it was for me",
            "it came with the rest of the bush",
        ),
        grief=(
            "the empty costume",
            "a costume hung in the wings with nobody left to wear it",
            "another hung on the next hook",
        ),
        care=(
            "the one clapper",
            "the theatre was dark, but one person was clapping",
            "they had moved up to the front row",
        ),
    ),
    "hotel": _scenery(
        "the ballroom, the linen cupboard, the breakfast room, the lobby, the drained pool",
        fall=(
            "the falling lift",
            "the hotel lift dropped past floors that have no buttons",
            "it found a basement under the basement",
        ),
        rise=(
            "the new top floor",
            "the hotel grew a new top floor overnight, with a sea view",
            "it had a penthouse on it",
        ),
        quiet=(
            "the desk bell",
            "I rang the bell at the hotel desk and nobody came",
            "it had dust on it as thick as felt",
        ),
        loss=(
            "the long bill",
            "a hotel bill slid under my door and kept on sliding",
            "it had reached the stairs",
        ),
        gain=(
            "the brass key",
            "the porter handed me a brass key to a better room",
            "it opened a whole suite",
        ),
        grief=(
            "the room next door",
            "they were stripping the bed in the hotel room next to mine",
            "the one beyond it stood open too",
        ),
        care=(
            "the breakfast tray",
            "a breakfast tray was waiting outside my hotel door",
            "it was there again, with a flower on it",
        ),
    ),
    "mine": _scenery(
        "the lamp cabin, the old workings, the salt chapel, the winding house, the lowest gallery",
        fall=(
            "the open shaft",
            "I dropped a stone down a mine shaft and never heard it land",
            "it had widened, and taken the railing",
        ),
        rise=(
            "the rising cage",
            "the miners' cage shot up so fast that I saw daylight",
            "it left the ground altogether, salt and all",
        ),
        quiet=(
            "the quiet canary",
            "the canary in my mine stopped singing, though it looked well",
            "it had taken up reading",
        ),
        loss=(
            "the false seam",
            "I dug all night along a bright seam, and it was only wet",
            "it led me further in, and was still only wet",
        ),
        gain=(
            "the pink crystal",
            "my pick turned up a pink crystal of salt, big as an egg",
            "it had grown as big as a loaf",
        ),
        grief=(
            "the unclaimed lamp",
            "one miner's lamp was left on its hook at the start of the shift",
            "the next hook had one too",
        ),
        care=(
            "the lowered basket",
            "a basket came down the mine shaft on a string, with bread in it",
            "it came down again, with cheese",
        ),
    ),
    "ship": _scenery(
        "the galley, the hold, the crow's nest, the chart room, the lifeboat",
        fall=(
            "the whirlpool",
            "the sea opened a whirlpool and my ship went round the rim",
            "it was deep enough to show the sea bed",
        ),
        rise=(
            "the great wave",
            "one great wave lifted my ship until I could see two coasts",
            "it set us down on a cloud",
        ),
        quiet=(
            "the slack sail",
            "the wind died, and my ship's sail hung like washing",
            "moss had started on its north side",
        ),
        loss=(
            "the slow leak",
            "my ship sprang a leak exactly the size of a coin",
            "it was the size of a plate",
        ),
        gain=(
            "the flying fish",
            "a flying fish landed on my deck, straight in the pan",
            "it had brought its family",
        ),
        grief=(
            "the drifting boat",
            "a boat like mine drifted past with nobody at the tiller",
            "it was towing another",
        ),
        care=(
            "the water barrel",
            "someone had filled the ship's water barrel in the night",
            "it was brimming again",
        ),
    ),
    "school": _scenery(
        "the cloakroom, the back row, the gymnasium, the head's office, the chemistry room",
        fall=(
            "the long banister",
            "I slid down the school banister and it had no end",
            "it had been polished",
        ),
        rise=(
            "the climbing rope",
            "I went up the school climbing rope and there was no ceiling",
            "it went on past the weathercock",
        ),
        quiet=(
            "the endless detention",
            "I was kept in after school and the teacher forgot me",
            "it had run into the summer holidays",
        ),
        loss=(
            "the red ink",
            "my sums came back wet with red ink",
            "it had soaked through to the desk",
        ),
        gain=(
            "the gold star",
            "a teacher stuck a gold star on my forehead",
            "it had become too bright to do sums by",
        ),
        grief=(
            "the cleared desk",
            "the school desk next to mine had been cleared",
            "so had the one behind it",
        ),
        care=(
            "the packed lunch",
            "I opened my school desk and someone had packed me a lunch",
            "it was there again, with the crusts cut off",
        ),
    ),
    "bakery": _scenery(
        "the flour store, the shop window, the proving room, the bread queue, the back kitchen",
        fall=(
            "the sunken loaf",
            "I opened the bakery oven and the loaf sank through the floor",
            "it had taken the oven down with it",
        ),
        rise=(
            "the runaway dough",
            "my dough rose out of its bowl and up the bakery chimney",
            "it had lifted the roof like a lid",
        ),
        quiet=(
            "the cold oven",
            "the bakery oven went cold and I sat watching it",
            "there was frost on its door",
        ),
        loss=(
            "the burnt batch",
            "I burnt a whole batch of bread and had to eat it",
            "it had turned to coal",
        ),
        gain=(
            "the thirteenth bun",
            "I baked a dozen buns and took out thirteen",
            "it had currants in it",
        ),
        grief=(
            "the spare apron",
            "an apron hung on the bakery door with the flour still on it",
            "another hung over it",
        ),
        care=(
            "the sack of flour",
            "a sack of flour was on the bakery step, with no bill",
            "it had been filled again",
        ),
    ),
    "observatory": _scenery(
        "the dome, the map room, the darkroom, the library, the clock cellar",
        fall=(
            "the fallen star",
            "a star slid down my telescope and landed in my eye",
            "it had pulled its whole constellation down after it",
        ),
        rise=(
            "the new comet",
            "a comet went up past my telescope, the wrong way for a comet",
            "its tail had grown across half the sky",
        ),
        quiet=(
            "the blank sky",
            "I opened the observatory roof and there was nothing up there",
            "even the dark had gone out of it",
        ),
        loss=(
            "the cracked lens",
            "my telescope's lens cracked, and gave every star a scar",
            "it had split from edge to edge",
        ),
        gain=(
            "the small moon",
            "I found a small moon that nobody had claimed",
            "it had a moon of its own",
        ),
        grief=(
            "the missing star",
            "I counted the stars nearest mine and came up one short",
            "the gap had widened by one",
        ),
        care=(
            "the blanket",
            "I dozed at the telescope, and woke with a blanket round me",
            "it had been tucked in again",
        ),
    ),
}
