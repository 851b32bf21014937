"""Siblings with a Bazaar and an owner, so that their lives hold all that they can write about."""

import random

from apps.golems.mind.protocol import letters
from apps.golems.mind.protocol.language import Rule
from apps.golems.mind.protocol.legacy import Lore
from apps.golems.mind.protocol.terms import DAY, HOUR, micro
from tests.golems.mind.bazaar import BOTH_SWITCHES, World
from tests.golems.mind.lives import real

NAMES = ("Wick", "Tallow", "Marrow", "Sedge", "Quill")
TAUGHT = (Rule(name="Secret tide", buy="rsi(14) < 30", sell="rsi(14) > 60"),)


class Household(World):
    """The owner looks in twice a day, and does something on `attention` of those visits."""

    def __init__(self, born_at, seeds, days, settings="", attention=0.12):
        super().__init__(real(born_at, days + 1), born_at, seeds, f"{settings}\n{BOTH_SWITCHES}")
        self.dice, self.attention = random.Random(seeds[0]), attention

    def _turn(self, number, story):
        if self.now % (12 * HOUR) < 900 and self.dice.random() < self.attention:
            self.mail[number].append(self._whim(story))
        if (self.now + number * HOUR) % DAY < 900:
            self._teach(number, story)
        read = self.answered[number]
        super()._turn(number, story)
        for outcome in story.outcomes[read:]:
            self._pass_on(number, outcome)
        # Whole lives do not fit in memory with their quiet ticks.
        story.outcomes[read:] = [
            each for each in story.outcomes[read:] if each.records or len(each.events) > 1
        ]
        self.answered[number] = len(story.outcomes)

    def _whim(self, story):
        if waiting := story.state.cage.decisions:
            return letters.Decide(decision_id=waiting[0].id, approve=self.dice.random() < 0.5)
        taught = story.state.config.model_copy(update={"rules": TAUGHT})
        return self.dice.choice(
            [
                letters.Feed(amount=micro(2)),
                letters.Feed(amount=micro(3)),
                letters.Steer(choice=self.dice.choice(["careful", "bold", "thrifty", "curious"])),
                letters.Reconfigure(config=taught),
            ]
        )

    def _teach(self, number, story):
        trusted = [
            Lore(type="insight", claim=each.claim, confidence=0.5, source_id=each.id)
            for each in story.state.grimoire.beliefs()
            if each.type == "insight" and each.confidence >= 0.7
        ]
        pupil = self.dice.choice(list(self.mail))
        if trusted and pupil != number:
            sibling = letters.Sibling(golem_id=number, name=NAMES[number - 1], hue=0)
            lesson = letters.Teaching(channel="clade", sibling=sibling, lore=trusted[-3:])
            self.mail[pupil].append(lesson)

    def _pass_on(self, number, outcome):
        for record in outcome.records:
            if record.kind == "remark":
                self.mail[record.artist_id].append(letters.Remarked.of(record, number))
            elif record.kind == "testament" and record.bloodstain:
                for mail in self.mail.values():
                    mail.append(letters.Stain(bloodstain=record.bloodstain))

    def retire(self):
        for number, story in self.stories.items():
            if story.state.alive:
                self._pass_on(number, story.send(*self.mail[number], letters.Retire()))
        return self
