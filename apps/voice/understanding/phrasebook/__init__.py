"""Things that an owner might type, under the topic that answers them. Model-written and labelled.

In each .txt file, `[topic]` begins a topic, ` | ` or a new line parts its sayings, and `#` begins
a comment. A topic's first saying is how a Golem suggests it.
"""

from functools import cache
from pathlib import Path


@cache
def sayings() -> dict[str, list[str]]:
    topics: dict[str, list[str]] = {}
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                topic = topics.setdefault(line.strip("[]"), [])
            elif line and not line.startswith("#"):
                topic += line.split(" | ")
    return topics
