"""How often the built-in reasoner takes a question for what it is. Pass -v to list the misses."""

import sys

from apps.portal.glossary import GLOSSARY
from apps.voice.reasoner.hearing import understand
from tests.bench.report import Report
from tests.voice.questions import labelled, mistyped


def main():
    report = Report()
    held_out = labelled("held-out")
    for name, questions in (
        ("tuning set", labelled("tuning")),
        ("held-out set", held_out),
        ("held-out set, one slip in each", mistyped(held_out)),
    ):
        heard = [(said, topic, understand(said, GLOSSARY).topic) for said, topic in questions]
        misses = [(said, topic, taken) for said, topic, taken in heard if taken != topic]
        admitted = sum(taken == "unknown" for _, _, taken in misses)
        right = len(heard) - len(misses)
        report.note(
            name,
            f"{right} of {len(heard)} right ({right / len(heard):.0%}), {admitted} admitted as"
            f" not understood, {len(misses) - admitted} taken for another topic",
        )
        if "-v" in sys.argv:
            for miss in misses:
                print("        {!r} is {}, and was taken for {}".format(*miss))
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
