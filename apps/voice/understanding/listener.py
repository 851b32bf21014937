"""The encoder and the classifier together. The classifier is fitted once, and kept by the model."""

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock, Thread

import numpy as np
from filelock import FileLock

from apps.voice.understanding import classifier, clauses, encoder, phrasebook, wording
from apps.voice.understanding.classifier import Classifier
from apps.voice.understanding.encoder import Encoder, NoEncoder, Vector

# An encoder hears the subject of a sentence far better than its grammar: who does what, and when.
_GRAMMAR = tuple(
    re.compile(pattern)
    for pattern in (
        r"^(?:what|how|why|when|where|who|which)\b",
        r"^(?:is|are|was|were|do|does|did|have|has|am)\b",
        r"^(?:will|would|should|could|can)\b",
        r"^why|how come",
        r"^when",
        r"^how (?:much|many)",
        r"^(?:i|my|we)\b",
        r"\b(?:i|me|my)\b",
        r"\byour?\b",
        r"\b(?:if|suppose)\b",
        r"\d",
        r"\b(?:not|no|never|stop)\b",
        r"sibling|parent",
        r"\b(?:that|it)\b",
        r"\b(?:did|was|were|had)\b",
        r"\bwill\b|going to",
        r"^\S+(?: \S+)?$",
        r"\beth\b",
    )
)
_GRAMMAR_WEIGHT = 0.2
_FITTING_THREADS = 2
_MOST_KEPT = 6  # fitted classifiers, since several checkouts may share one cache
_loading = Lock()


class Listener:
    def __init__(self, model: Path, vocabulary: Path) -> None:
        self.encoder = Encoder(model, vocabulary)
        self._words = Counter(
            word
            for said in phrasebook.sayings().values()
            for word in wording.plain(" ".join(said)).split()
        )
        self._classifier = self._fitted(vocabulary.parents[2] / "bardo")

    def respelled(self, text: str) -> str:
        return " ".join(
            word
            if word in self._words or (self.encoder.knows(word) and word + "g" not in self._words)
            else wording.nearest(word, self._words)
            for word in text.split()
        )

    def scores(self, text: str) -> dict[str, float]:
        """Of every topic, for `wording.plain` text."""
        return self._classifier.scores(self._features(text), text)

    def _features(self, text: str) -> Vector:
        grammar = [_GRAMMAR_WEIGHT * bool(pattern.search(text)) for pattern in _GRAMMAR]
        return np.concatenate([self.encoder.encode(text), grammar], dtype=np.float32)

    def _fitted(self, folder: Path) -> Classifier:
        path = folder / f"{_fingerprint()}.npz"
        if not path.exists():
            folder.mkdir(exist_ok=True)
            with FileLock(folder / "fitting.lock"):
                if not path.exists():
                    self._fit().save(path)
                    by_age = sorted(folder.glob("*.npz"), key=lambda each: each.stat().st_mtime)
                    for old in by_age[:-_MOST_KEPT]:
                        old.unlink()
        return Classifier.load(path)

    def _fit(self) -> Classifier:
        written = {
            wording.plain(said): topic
            for topic, sayings in phrasebook.sayings().items()
            for said in sayings
        }
        # Each is learned as a message would be heard, unless that makes it another saying.
        examples = {
            text if (core := clauses.core(text)) in written else core: topic
            for text, topic in written.items()
        }
        with ThreadPoolExecutor(_FITTING_THREADS) as pool:
            vectors = np.array(list(pool.map(self._features, examples)))
        return Classifier.fit(vectors, list(examples), list(examples.values()))


def loaded() -> Listener:
    """Raises `NoEncoder`, and looks again next time, so that a fetch needs no restart."""
    with _loading:
        return _listener()


def warm_up() -> None:
    """Loads it in the background, while the first message is being typed."""

    def load() -> None:
        with suppress(NoEncoder):
            loaded()

    if not _listener.cache_info().currsize and not _loading.locked():
        Thread(target=load, daemon=True).start()


@cache
def _listener() -> Listener:
    return Listener(*encoder.stored_files())


def _fingerprint() -> str:
    """Of everything that a fitted classifier depends on."""
    code = (__file__, *(str(each.__file__) for each in (classifier, clauses, encoder, wording)))
    parts = [repr(phrasebook.sayings()).encode(), *(Path(path).read_bytes() for path in code)]
    return sha256(b"".join(parts)).hexdigest()[:16]
