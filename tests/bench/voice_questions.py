"""How often the built-in reasoner takes a question for what it is. Pass -v to list the misses."""

import sys

from apps.voice.glossary import GLOSSARY
from apps.voice.understanding import understand
from tests.bench.report import Report
from tests.voice.questions import held_out, mistyped


def main():
    report, sets = Report(), held_out()
    sets["plain, with a slip in each"] = mistyped(sets["plain"])
    for name, questions in sets.items():
        heard = [(said, topic, understand(said, GLOSSARY)) for said, topic in questions]
        misses = [(said, topic, taken) for said, topic, taken in heard if taken.topic != topic]
        admitted = sum(taken.topic == "unknown" for _, _, taken in misses)
        hedged = sum(taken.topic != "unknown" and bool(taken.perhaps) for _, _, taken in misses)
        right = len(heard) - len(misses)
        report.note(
            name,
            f"{right} of {len(heard)} right ({right / len(heard):.0%}); {admitted} not followed,"
            f" and it said so; {hedged} misheard, and it said what it heard;"
            f" {len(misses) - admitted - hedged} misheard without a word",
        )
        if "-v" in sys.argv:
            for said, topic, taken in misses:
                print(f"        {said!r} is {topic}, and was taken for {taken.topic}")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
