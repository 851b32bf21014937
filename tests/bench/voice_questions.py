"""How often the built-in reasoner takes a held-out question for what it is.

The misses are never listed, so that nobody can tune the phrasebook to them.
"""

import os
import sys

import django

from tests.bench.report import Report

# The questions were labelled with 43 topics. These have since been split into finer ones.
PARTS = {
    "affection": "plea apology",
    "death": "legacy about_death",
    "dreams": "about_dreams",
    "help": "about_portal",
    "identity": "age nature character",
    "lineage": "siblings sibling kin_death kin_bond",
    "money": "costs fees funding",
    "news": "doing",
    "order": "pause resume feed buy sell hold short venue_order settings_order withdraw trick"
    " art_order press retire",
    "outlook": "counsel",
    "performance": "benchmark luck sources",
    "position": "exit_plan",
    "steer": "steer_careful steer_bold steer_thrifty steer_curious steer_dream steer_wake"
    " steer_steady",
    "strategy": "taught plan about_strategies",
    "thanks": "ack laugh",
    "trade": "tally",
    "unknown": "other_markets headlines joke verse tastes clock",
    "insult": "sceptical",
    "worries": "anxious",
    "why": "sure simpler",
}


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.voice.questions import held_out, mistyped, topic_of

    report, sets = Report(), held_out()
    sets["plain, with a slip in each"] = mistyped(sets["plain"])
    for name, questions in sets.items():
        heard = [(topic, topic_of(said)) for said, topic in questions]
        misses = [
            taken for topic, taken in heard if taken not in (topic, *PARTS.get(topic, "").split())
        ]
        admitted = sum(taken in ("unknown", "unsure") for taken in misses)
        share = 1 - len(misses) / len(heard)
        result = (
            f"{len(heard) - len(misses)} of {len(heard)} right ({share:.0%}); {admitted} not"
            f" followed, and it said so or asked; {len(misses) - admitted} misheard"
        )
        if name.startswith("plain"):
            report.note(name, result)
        else:
            report.check(name, result, share >= 0.65, "65%")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main())
