"""How often Golems repeat themselves, and a packet in which a blind reader tells them apart.

python -m tests.bench.character                          twenty lives, and their commonest patterns
python -m tests.bench.character --packet DIR 1 2 3 4 5   the packet for five seeds, and its key
"""

import argparse
import json
import random
import re
import sys
from collections import Counter
from pathlib import Path

from apps.golems import mind
from apps.golems.mind.character.phrases.facts import FEELING
from apps.golems.mind.character.phrases.places import SCENERY
from apps.golems.mind.protocol import cues, words
from apps.golems.mind.protocol.character import with_sibling_named
from apps.golems.mind.protocol.terms import DAY
from tests.bench.report import Report
from tests.golems.mind import fact_checking
from tests.golems.mind.households import NAMES, Household
from tests.golems.mind.lives import when

BIRTHS = ("2024-02-05", "2024-04-08", "2024-07-25", "2024-10-28")
LONGEST_LIFE_DAYS = 40
SAMPLES, UNSEEN = 4, 2  # of each kind of writing, by each Golem
LETTERS = "ABCDE"


def either(names):
    return "|".join(map(re.escape, sorted(set(names), key=len, reverse=True)))


FIGURE = re.compile(
    r"\$?\d[\d,.]*\d%?|\$?\d%?|(?<!at )\b(?:once|twice)\b(?! more)"
    r"|\bone(?= (?:minute|hour|day|lesson|test))|\b(?:none|all)(?= (?:of )?\d)"
)
TITLE = re.compile(rf"“[^”]*”|\b(?:{either(NAMES)})\b")
CUE = either(cue.name for cue in cues.CUES.values())
EFFECT = either([*cues.EFFECT_NOUNS.values(), "an unexpected storm", "an unexpected calm"])
CLAIM = re.compile(rf"(?<=that )(?:(?!that )[^,.])*?(?:brings|can foretell) (?:{EFFECT})")
# What a reader might think of as names too: cues, feelings, and the things in its dreams.
NOUN = re.compile(
    rf"\b(?:{CUE}|{either([*FEELING, *FEELING.values()])}"
    rf"|{either(spot for each in SCENERY.values() for spot in each.spots)}"
    rf"|{either(image.name for each in SCENERY.values() for image in each.images.values())}"
    r"|goose|horse|cat|bear|heron|dog|goat|fox|moth|tortoise)\b",
    re.IGNORECASE,
)


def anonymous(text):
    return FIGURE.sub("#", TITLE.sub("[name]", text))


def patterns_of(text):
    masked = NOUN.sub("[name]", CLAIM.sub("[claim]", anonymous(text)))
    masked = re.sub(r"# (?:minute|hour|day)s?", "# [time]", masked).lower()
    return re.split(r"(?<=[.?!])\s+(?![^(]*\))", masked)


def lives(born, seeds):
    household = Household(when(f"{born}T00:00"), seeds, LONGEST_LIFE_DAYS)
    for _ in range(LONGEST_LIFE_DAYS):
        household.run(DAY)
    return list(household.retire().stories.values())


def writing_of(story):
    return {
        "dream": [each.journal for each in story.records("dream")],
        "daily card": [each.summary.partition(": ")[2] for each in story.records("day")],
        "rationale": [each.rationale for each in story.records("rating")],
    }


def measure():
    report, texts, faults, checked = Report(), {"dream": [], "rationale": []}, [], 0
    largest, last_words = 0, []
    for place, born in enumerate(BIRTHS):
        for story in lives(born, [5 * place + number for number in range(1, 6)]):
            for kind, found in texts.items():
                found += writing_of(story)[kind]
            for text, facts in fact_checking.writings(story):
                wrong, statements = facts.faults_in(text)
                faults, checked = faults + wrong, checked + statements.total()
            largest = max(largest, len(mind.dump_state(story.state)))
            last_words.append(story.testament.last_words)
        print(f"lived the five born on {born}", file=sys.stderr)
    for kind, found in texts.items():
        split = [patterns_of(text) for text in found]
        sentences = Counter(pattern for each in split for pattern in each)
        holders = Counter(pattern for each in split for pattern in set(each))
        report.note(f"{kind}s", f"{len(found):,}, with {len(sentences):,} patterns")
        for name, counts, total in (
            ("sentences", sentences, sentences.total()),
            (f"{kind}s that hold it", holders, len(found)),
        ):
            share = counts.most_common(1)[0][1] / total
            report.check(f"commonest pattern, of {name}", f"{share:.2%}", share <= 0.03, "3%")
        for pattern, count in holders.most_common(5):
            report.note(f"  {count / len(found):.1%}", pattern)
    report.check("false statements", f"{len(faults)} of {checked:,} {faults}", not faults, "none")
    report.note("different last words", len(set(last_words)))
    report.note("largest state", f"{largest / 1000:.0f} KB")
    return report.passed


def account_of(story, stories):
    """A life in facts, from its records and its log."""
    testament, born_at = story.testament, story.birth.born_at

    def day(at):
        return f"day {(at - born_at) // DAY + 1}"

    lines = [f"Lived {words.span(testament.age_seconds)}. Cause of death: {testament.cause}."]
    hours = [each for each in story.records("episode") if each.about == "market"]
    for way in ("fell", "rose"):
        moves = [(re.search(rf"{way} ([\d.]+)%", each.text), each) for each in hours]
        if moves := [(float(found[1]), each.at) for found, each in moves if found]:
            lines.append(f"In one hour on {day(max(moves)[1])}, ETH {way} {max(moves)[0]:g}%.")
    if closed := [trade for trade in story.paper_trades if trade.closed_at]:
        for name, extreme in (("Best", max), ("Worst", min)):
            trade = extreme(closed, key=lambda each: each.pnl)
            lines.append(f"{name} trade: {words.made(trade.pnl)} on {day(trade.closed_at)}.")
    own = [each for each in story.records("artwork") if each.own_work and each.rating is not None]
    if best := sorted(own, key=lambda each: -each.rating)[:3]:
        lines.append(f"Its best-rated pictures: {'; '.join(each.title for each in best)}.")
    deeds = {"owner.fed": "fed it", "owner.steered": "steered it"}
    done = [
        f"{deeds[event.type]} {getattr(event, 'choice', '')}".strip() + f" on {day(outcome.at)}"
        for outcome in story.outcomes
        for event in outcome.events
        if event.type in deeds
    ] + ["taught it a rule"] * bool(story.state.config.rules)
    done += [
        f"{each.status} a request"
        for each in story.records("decision")
        if each.status in ("approved", "rejected")
    ]
    lines.append(
        f"Its owner {words.listed(list(dict.fromkeys(done))) or 'did not feed, steer or teach it'}."
    )
    lines += [
        f"Its sibling {NAMES[other.birth.golem_id - 1]} died on {day(other.testament.at)}."
        for other in stories
        if other.testament.at < testament.at
    ]
    return " ".join(lines)


def write_packet(folder, seeds):
    """The five are siblings, born together, so that the market cannot tell them apart."""
    dice = random.Random(str(seeds))
    stories = lives(dice.choice(BIRTHS), seeds)
    authors = dict(zip(LETTERS, dice.sample(stories, len(stories)), strict=True))
    page, unseen = ["# Five Golems\n\n## Part 1: samples of each Golem's writing"], []
    for letter, story in authors.items():
        page.append(f"### Golem {letter}")
        for kind, texts in writing_of(story).items():
            drawn = dice.sample(texts, min(len(texts), SAMPLES + UNSEEN))
            drawn = [f"({kind}) {' '.join(anonymous(text).split())}" for text in drawn]
            unseen += [(letter, text) for text in drawn[:UNSEEN]]
            page += [f"- {text}" for text in drawn[UNSEEN:]]
    dice.shuffle(unseen)
    page.append("## Part 2: which Golem, A to E, wrote each of these?")
    page += [f"{number}. {text}" for number, (_, text) in enumerate(unseen, 1)]
    page.append("## Part 3: which life, V to Z, does each of these last words belong to?")
    lived = dict(zip("VWXYZ", dice.sample(stories, len(stories)), strict=True))
    page += [f"Life {letter}. {account_of(story, stories)}" for letter, story in lived.items()]
    dying = dice.sample(list(lived), len(lived))
    for number, letter in enumerate(dying, 1):
        said, sibling = lived[letter].testament.last_words, lived[letter].testament.mentions
        said = with_sibling_named(said, NAMES[sibling - 1]) if sibling else said
        page.append(f"Last words {number}. {' '.join(said.split())}")
    key = {
        "passages": {number: letter for number, (letter, _) in enumerate(unseen, 1)},
        "last words": dict(enumerate(dying, 1)),
        "traits": {k: mind.character_of(v.state).traits.described() for k, v in authors.items()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "packet.md").write_text("\n\n".join(page) + "\n")
    (folder / "key.json").write_text(json.dumps(key, indent=1))
    print(f"Give the reader {folder / 'packet.md'}, and keep {folder / 'key.json'}.")
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--packet", type=Path, metavar="DIR")
    parser.add_argument("seeds", type=int, nargs="*")
    asked = parser.parse_args()
    if len(asked.seeds) != (len(LETTERS) if asked.packet else 0):
        parser.error("a packet takes five seeds, and the measurement takes none")
    return write_packet(asked.packet, asked.seeds) if asked.packet else measure()


if __name__ == "__main__":
    sys.exit(not main())
