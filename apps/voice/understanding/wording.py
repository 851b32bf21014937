"""What people type, made regular: one case, few spellings, no contractions."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache

_SHORTHAND = {
    "u": "you", "ya": "you", "yu": "you", "r": "are", "ur": "your", "y": "why", "wat": "what",
    "wut": "what", "im": "i am", "ive": "i have", "youre": "you are", "youve": "you have",
    "whats": "what is", "hows": "how is", "wheres": "where is", "whos": "who is",
    "thats": "that is", "whyd": "why did", "why'd": "why did", "how'd": "how did",
    "what'd": "what did", "where'd": "where did", "when'd": "when did", "dont": "do not",
    "didnt": "did not", "doesnt": "does not", "arent": "are not", "wasnt": "was not",
    "isnt": "is not", "havent": "have not", "wont": "will not", "won't": "will not",
    "cant": "can not", "can't": "can not", "cannot": "can not", "gonna": "going to",
    "wanna": "want to", "gotta": "got to", "pls": "please", "plz": "please", "rn": "right now",
    "ether": "eth", "ethereum": "eth", "okay": "ok", "p&l": "pnl", "favorite": "favourite",
    "fav": "favourite", "fave": "favourite", "abt": "about", "tmrw": "tomorrow", "bout": "about",
    "tmr": "tomorrow", "yday": "yesterday", "wk": "week", "hrs": "hours", "mins": "minutes",
    "atm": "right now", "idk": "i do not know", "lemme": "let me", "gimme": "give me",
    "doin": "doing", "goin": "going", "feelin": "feeling", "makin": "making", "wbu": "and you",
    "hbu": "and you", "cuz": "because", "bc": "because", "tho": "though", "ppl": "people",
    "hw": "how", "wht": "what", "yr": "your", "ty": "thank you", "thx": "thanks", "b4": "before",
    "dunno": "do not know", "whatcha": "what are you", "sry": "sorry", "soz": "sorry",
    "nvm": "never mind", "let's": "let us",
    "👍": "ok", "😂": "haha", "🤣": "haha", "😢": "oh no", "😭": "oh no", "❤": "love you",
    "👋": "hello", "🙏": "thanks", ":(": "oh no", ":)": "nice", "?": "what",
}  # fmt: skip
_ENDINGS = {
    "n't": " not",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'m": " am",
    "'d": " would",
}
_SUBJECTS = ("what", "how", "where", "who", "it", "that", "there", "here", "when", "she", "he")
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['&][^\W\d_]+|\d)?|[%$]")
_SHORTEST_MISSPELLING = 3


def plain(said: str) -> str:
    """Lower-case words and numbers, with single spaces between."""
    text = unicodedata.normalize("NFKC", said).casefold().replace("’", "'")
    text = re.sub(r"([a-z])\1{2,}", r"\1", text)  # "hiii", "whyyy"
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    if text.strip(" .!") == "ya":
        return "yeah"
    found = _WORD.findall(text) or [sign for sign in _SHORTHAND if sign in text][:1]
    return " ".join(map(_spelled_out, found))


def _spelled_out(word: str) -> str:
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    stem, _, ending = word.partition("'")
    if ending == "s":
        return f"{stem} is" if stem in _SUBJECTS else _SHORTHAND.get(stem, stem)
    for short, long in _ENDINGS.items():
        if word.endswith(short):
            return word.removesuffix(short) + long
    return word


def nearest(word: str, vocabulary: Collection[str]) -> str:
    """The known word that is one slip away, or else `word`."""
    if len(word) < _SHORTEST_MISSPELLING or not word.isalpha():
        return word
    # People seldom slip on the first letter.
    alike = sorted(
        known for known in vocabulary if known[0] == word[0] and abs(len(known) - len(word)) <= 1
    )
    swapped = [known for known in alike if sorted(known) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, alike, n=1, cutoff=0.79)), word)


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    """A regular expression over `plain` text, in which `~` skips up to four words."""
    skipping = re.sub(" ?~", r" (?:\\S+ ){0,4}", pattern)
    return re.compile(rf"(?<!\S)(?:{skipping})(?!\S)")


def sentence(saying: str) -> str:
    """A line of the phrasebook, as it is printed."""
    return (saying[0].upper() + saying[1:]).replace(" eth", " ETH")
