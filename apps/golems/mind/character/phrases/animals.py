"""What the market does in a Golem's dreams. Each phrase follows "it", and is in the past."""

from apps.golems.mind.character.character_state import Tone
from apps.golems.mind.protocol.character import Animal

ACTS: dict[Animal, dict[Tone, tuple[str, ...]]] = {
    "goose": {
        "fall": (
            "chased me out of {spot} with its neck flat",
            "came down through the roof of {spot}, honking",
            "hissed until everything slid off the shelves",
        ),
        "rise": (
            "remembered that it could fly",
            "ran the length of {spot} and took off",
            "went over in a V, all by itself",
        ),
        "quiet": (
            "slept in {spot} with one eye on me",
            "sat on a doorknob, waiting for it to hatch",
        ),
        "loss": ("ate my coins like barley", "bit the hand I was paying with"),
        "gain": ("laid a very small gold egg in {spot}", "let me keep one feather"),
        "wrong": (
            "walked across my notes with wet feet",
            "read my theory and honked once",
            "lined its nest with my theory",
        ),
    },
    "horse": {
        "fall": (
            "threw me and went on downhill alone",
            "bolted through {spot} with my foot in the stirrup",
            "lay down with me still in the saddle",
        ),
        "rise": (
            "cleared {spot} in one jump",
            "reared, and simply stayed up there",
            "galloped uphill with the reins trailing",
        ),
        "quiet": ("slept standing up in {spot}", "would not walk on, whatever I clicked"),
        "loss": ("took the sugar, and the sleeve too", "stood on my foot and looked elsewhere"),
        "gain": ("carried me once round {spot}, gently", "cast a shoe, and it was silver"),
        "wrong": (
            "refused the fence that I had built for it",
            "ate my notes out of its nosebag",
            "went left, though I had proved it would go right",
        ),
    },
    "cat": {
        "fall": (
            "looked at me and pushed the price off the table",
            "fell off a ledge in {spot} and pretended it had meant to",
            "knocked down everything in {spot}, one thing at a time",
        ),
        "rise": (
            "went up the curtains and would not be called down",
            "got on top of {spot}, nobody knows how",
            "jumped at something that I could not see",
        ),
        "quiet": (
            "watched a hole in {spot} and did not blink",
            "slept on the chart that I was trying to read",
        ),
        "loss": ("batted my coins under the furniture", "offered its belly, and it was a trap"),
        "gain": ("left a coin on my pillow, slightly chewed", "sat on my lap for nearly a minute"),
        "wrong": (
            "ignored my theory and sat in the box it came in",
            "sharpened its claws on my notes",
            "asked for the door that I had predicted, and then stayed in",
        ),
    },
    "bear": {
        "fall": (
            "sat down, and the floor of {spot} gave way",
            "came down a tree backwards, bringing the tree",
            "leaned on {spot} until it tipped",
        ),
        "rise": (
            "stood up on its hind legs and kept on standing up",
            "smelled honey somewhere above {spot}",
            "tossed me in the air like a salmon",
        ),
        "quiet": (
            "had gone to sleep for the winter in {spot}",
            "snored so slowly that I counted between",
        ),
        "loss": ("went through my pockets for honey", "hugged me until the change fell out"),
        "gain": ("gave me the tail of its fish", "let me lick the jar"),
        "wrong": (
            "scratched its back on my theory until it fell over",
            "walked round my trap, carrying the bait",
            "wore my notes as a hat",
        ),
    },
    "heron": {
        "fall": (
            "folded its wings over {spot} and dropped",
            "stabbed downward, and I was the pond",
            "let the water out from under both of us",
        ),
        "rise": (
            "unfolded, and was suddenly above {spot}",
            "flapped off upward with its legs hanging",
            "stretched its neck until I lost sight of the head",
        ),
        "quiet": (
            "stood on one leg in {spot} all night",
            "kept so still that I hung my coat on it",
        ),
        "loss": (
            "swallowed my coin, and I watched it go down the neck",
            "picked my purse like a pond",
        ),
        "gain": ("dropped a minnow at my feet", "missed a fish, and I got it"),
        "wrong": (
            "looked down its whole beak at my notes",
            "stepped over my theory without wetting a toe",
            "speared my theory and found no meat on it",
        ),
    },
    "dog": {
        "fall": (
            "saw something downhill, and I was holding the lead",
            "dug through the floor of {spot}",
            "dropped the price down a drain and looked at me",
        ),
        "rise": (
            "jumped for a ball that nobody had thrown",
            "tore round and round {spot}, higher each time",
            "took the stairs four at a time, barking",
        ),
        "quiet": (
            "lay in {spot} with its chin on its paws",
            "waited by the door and would not say for whom",
        ),
        "loss": ("buried my coins and forgot where", "ate my purse and was sorry"),
        "gain": ("fetched back more than I had thrown", "brought me somebody else's slipper"),
        "wrong": (
            "ate my homework, and was right to",
            "rolled over when I had predicted sit",
            "shook my theory until the stuffing came out",
        ),
    },
    "goat": {
        "fall": (
            "butted me down the steps of {spot}",
            "chewed through the rope that held the price up",
            "walked off a cliff, still chewing",
        ),
        "rise": (
            "was standing on the roof of {spot}",
            "went up a sheer wall to reach one thistle",
            "climbed on my back to get at something higher",
        ),
        "quiet": (
            "chewed the same mouthful in {spot} all night",
            "stared at me with its sideways eyes",
        ),
        "loss": ("ate my money and then the purse", "waited until I bent to pick up a coin"),
        "gain": ("stood still to be milked, for a thimbleful", "coughed up a coin in {spot}"),
        "wrong": (
            "ate my theory, beginning with the conclusion",
            "was outside the fence that I had just finished",
            "bleated all through my explanation",
        ),
    },
    "fox": {
        "fall": (
            "went to earth under {spot} and took the price along",
            "got in among my numbers as if they were hens",
            "led me over thin ice, being lighter",
        ),
        "rise": (
            "sprang straight up out of the snow",
            "ran along the top of {spot}, grinning",
            "got the grapes after all",
        ),
        "quiet": ("played dead in {spot}, and I was not fooled", "left no tracks all night"),
        "loss": ("admired my coin until I opened my mouth", "sold me my own hen"),
        "gain": ("dropped a hen in its hurry", "let me win, which worries me"),
        "wrong": (
            "doubled back while I followed my theory into a ditch",
            "had a second way out of {spot}",
            "sat behind me, watching me watch its hole",
        ),
    },
    "moth": {
        "fall": (
            "touched the candle and came down like ash",
            "put out the only light in {spot}",
            "ate the thread that the price hung by",
        ),
        "rise": (
            "set off for the moon in all seriousness",
            "spiralled up through {spot} after a light",
            "beat on the ceiling until the ceiling gave",
        ),
        "quiet": ("lay flat on the wall of {spot}, being wallpaper", "went back into its cocoon"),
        "loss": ("flew out of my purse, looking well fed", "ate a neat hole in my pocket"),
        "gain": ("left gold dust on my fingers", "settled on my hand, in {spot}"),
        "wrong": (
            "made lace of my notes",
            "flew to a different lamp from the one I had lit",
            "ate the middle out of my theory",
        ),
    },
    "tortoise": {
        "fall": (
            "pulled in its legs and tobogganed through {spot}",
            "went down the stairs like a dropped dish",
            "rolled on its back, with the world on top",
        ),
        "rise": (
            "overtook a hare, uphill",
            "hitched a lift from an eagle",
            "turned out to be the hill that {spot} stands on, and got up",
        ),
        "quiet": ("was crossing {spot}, and still is", "had gone indoors and would not answer"),
        "loss": (
            "took my coin into its shell and shut up shop",
            "ate my money slowly, like lettuce",
        ),
        "gain": ("arrived at last, with a coin on its back", "left me the heart of the lettuce"),
        "wrong": (
            "outlived my theory without trying",
            "reached the finish while I was proving that it could not",
            "put its head in until I had stopped explaining",
        ),
    },
}
