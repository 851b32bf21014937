"""What people type, made regular enough to match: one case, few spellings, no contractions."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches

_SHORTHAND = {
    "u": "you", "ya": "you", "yu": "you", "r": "are", "ur": "your", "y": "why", "wat": "what",
    "wut": "what", "im": "i am", "ive": "i have", "youre": "you are", "youve": "you have",
    "whats": "what is", "hows": "how is", "wheres": "where is", "whos": "who is",
    "whyd": "why did", "why'd": "why did", "how'd": "how did", "what'd": "what did",
    "dont": "do not", "didnt": "did not", "doesnt": "does not", "arent": "are not",
    "isnt": "is not", "havent": "have not", "wont": "will not", "won't": "will not",
    "cant": "can not", "can't": "can not", "cannot": "can not", "gonna": "going to",
    "wanna": "want to", "gotta": "got to", "pls": "please", "plz": "please", "rn": "now",
    "ether": "eth", "ethereum": "eth", "okay": "ok", "p&l": "pnl", "favorite": "favourite",
    "fav": "favourite", "fave": "favourite", "abt": "about", "tmrw": "tomorrow",
}  # fmt: skip
_ENDINGS = {
    "n't": " not",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'m": " am",
    "'d": " would",
}
_WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['&][^\W\d_]+|\d)?|[%$]")
_SHORTEST_MISSPELLING = 3


def plain(said: str) -> str:
    """Lower-case words and numbers, with single spaces between."""
    text = unicodedata.normalize("NFKC", said).casefold().replace("’", "'")
    text = re.sub(r"([a-z])\1{2,}", r"\1", text)  # "hiii", "whyyy"
    text = re.sub(r"(?<![\w.])\.(?=\d)", "0.", text)
    return " ".join(map(_spelled_out, _WORD.findall(text)))


def _spelled_out(word: str) -> str:
    if word in _SHORTHAND:
        return _SHORTHAND[word]
    stem, _, ending = word.partition("'")
    if ending == "s":
        is_verb = stem in ("what", "how", "where", "who", "it", "that", "there", "here", "when")
        return f"{stem} is" if is_verb else _SHORTHAND.get(stem, stem)
    for short, long in _ENDINGS.items():
        if word.endswith(short):
            return word.removesuffix(short) + long
    return word


def respelled(text: str, vocabulary: Collection[str]) -> str:
    """`text`, with each word that is one slip away from a known word replaced by it."""
    return " ".join(_nearest(word, vocabulary) for word in text.split())


def _nearest(word: str, vocabulary: Collection[str]) -> str:
    if word in vocabulary or len(word) < _SHORTEST_MISSPELLING or not word.isalpha():
        return word
    # People seldom slip on the first letter, and allowing it would turn "bread" into "dread".
    alike = sorted(
        known for known in vocabulary if known[0] == word[0] and abs(len(known) - len(word)) <= 1
    )
    swapped = [known for known in alike if sorted(known) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, alike, n=1, cutoff=0.82)), word)


def sentence(saying: str) -> str:
    """A line of the phrasebook, as it is printed."""
    return (saying[0].upper() + saying[1:]).replace(" eth", " ETH")
