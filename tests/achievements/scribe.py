"""Writes a life that would take weeks, in the mind's own types, through the real log."""

from django.db import transaction

from apps.achievements import log_reader
from apps.achievements.models import Unlock
from apps.chain.models import Wallet
from apps.events import log
from apps.golems.mind.protocol.events import conduct, learning, life
from apps.golems.mind.protocol.records import Day, Entry, Hour, Origin, Trade
from apps.golems.mind.protocol.terms import DAY, DOLLAR, HOUR, MINUTE, Pad, Situation
from apps.golems.models import Golem, Record

BORN = 20_000 * DAY
PRICE = 2_000.0


def earned(owner):
    for golem_id in log_reader.due():  # not `sweep`, which would swallow a rule's error
        while log_reader.read(golem_id, log_reader.SeasonCache()):
            pass
    return set(Unlock.objects.filter(owner=owner).values_list("key", flat=True))


def told(kind, **fields):
    return kind(text="It happened.", **fields)


class Scribe:
    """`kept` collects every scribe of a test, whose lives are written down by `flush`."""

    def __init__(self, owner, kept, parent=None, born_at=BORN):
        self.golem = Golem.objects.create(
            name="Ember",
            owner=owner,
            wallet=Wallet.objects.create(address=f"0x{Wallet.objects.count():040}"),
            parent=parent and parent.golem,
            founder_id=parent and parent.golem.founder_id,
            generation=parent.golem.generation + 1 if parent else 0,
            seed=1,
            hue=0,
            rack={},
            born_at=born_at,
        )
        if not parent:
            self.golem.founder = self.golem
            self.golem.save(update_fields=["founder"])
        self.kept, self.at, self.tick, self.phase = kept, born_at, 0, "thriving"
        self.happenings, self.records, self.counts = [], [], {}
        kept.append(self)
        self.say(life.Booted(generation=self.golem.generation, inherited=0, funding=DOLLAR))

    def sibling(self):
        return Scribe(self.golem.owner, self.kept)

    def resident(self):
        return Scribe(None, self.kept)

    def heir(self, generations=1):
        child = Scribe(self.golem.owner, self.kept, parent=self)
        return child.heir(generations - 1) if generations > 1 else child

    def flush(self):
        with transaction.atomic():
            log.append(self.golem.pk, self.happenings)
        Record.objects.bulk_create(
            Record(
                golem=self.golem,
                kind=each.kind,
                number=each.id,
                at=each.at,
                data=each.model_dump(mode="json"),
            )
            for each in self.records
        )
        self.happenings, self.records = [], []

    def say(self, *events):
        self.happenings += [log.NewEvent(self.tick, self.at, event) for event in events]
        return self

    def keep(self, shape, **fields):
        number = self.counts[shape] = self.counts.get(shape, 0) + 1
        self.records.append(shape(**{"id": number, "at": self.at} | fields))
        return self.records[-1]

    def wait(self, seconds, ticks=1):
        self.at, self.tick = self.at + seconds, self.tick + ticks
        return self

    def curate(self, **fields):
        lists = dict.fromkeys(("saved", "burned", "merged", "promoted", "demoted"), ())
        return self.say(learning.CuratorCycle(kept=0, **lists | fields))

    def mark(self, **fields):
        clocks = dict.fromkeys(("vitality", "economic", "epistemic", "stochastic"), 1)
        usual = {
            "tick": self.tick,
            "price": PRICE,
            "nav": 100,
            "position": 0,
            "trading_return": 0,
            "hold_return": 0,
            "accuracy": 0.5,
            "phase": self.phase,
            "regime": "calm",
            "emotion": "joy",
            "pad": Pad(),
        }
        self.keep(Hour, **clocks | usual | fields)
        return self

    def hours(self, count=1, **fields):
        for _ in range(count):
            self.wait(HOUR).mark(**fields)
        return self.curate()

    def end_day(self, **fields):
        none = ("ticks", "insights", "dreams", "hypotheses_validated", "trades", "pnl", "costs")
        usual = {
            "summary": "",
            "predictions": 0,
            "accuracy": 0.5,
            "coverage": 0.5,
            "target_coverage": 0.85,
            "interval_score": 1,
            "category_accuracy": {},
            "best_category": "price",
            "worst_category": "price",
            "mood": Pad(),
        }
        day = self.keep(Day, **dict.fromkeys(none, 0) | usual | fields)
        return self.say(told(life.DayEnded, day_id=day.id, accuracy=0.5))

    def entry(self, type="insight", origin=None, **fields):
        return self.keep(
            Entry,
            type=type,
            title="",
            text="",
            origin=origin or Origin(kind="episode", id=1),
            generation=0,
            regime="calm",
            situation=Situation(0, 0, 0, 0, 0),
            pad=Pad(),
            tested_age=0,
            **fields,
        )

    def open_trade(self, **fields):
        usual = {
            "shadow": False,
            "heuristic_id": fields.get("heuristic_id") or self.entry("heuristic").id,
            "method": "momentum",
            "regime": "calm",
            "reason": "",
            "stake": 10 * DOLLAR,
            "wei": 1,
            **dict.fromkeys(("entry_price", "stop_price", "target_price"), PRICE),
            **dict.fromkeys(("fees", "slippage", "gas"), 10),
        }
        return self.keep(Trade, **usual | fields)

    def swap(self, trade, pnl):
        side = "buy" if pnl is None else "sell"
        ids = {"trade_id": trade.id, "heuristic_id": trade.heuristic_id, "permit_id": 1}
        return self.say(told(conduct.Swapped, side=side, price=PRICE, pnl=pnl, **ids))

    def trade(self, *results, **fields):
        for pnl in results:
            self.swap(self.open_trade(**fields), pnl)
        return self

    def fall_asleep(self):
        return self.say(learning.DreamStarted(cycle_id=1, minutes=5, trigger="tired"))

    def dream(self, times=1, *, minutes=5, insights=0):
        for _ in range(times):
            self.fall_asleep().wait(minutes * MINUTE).say(
                learning.DreamEnded(cycle_id=1, title="", insights=insights, hypotheses=0, edges=0)
            )
        return self

    def enter(self, *phases):
        for phase in phases:
            self.say(life.PhaseChanged(previous=self.phase, phase=phase, vitality=0.5))
            self.phase = phase
        return self

    def feed(self, by_owner=True):
        return self.say(told(conduct.Fed, amount=DOLLAR, by_owner=by_owner))

    def die(self, cause="economic"):
        age = self.at - self.golem.born_at
        Golem.objects.filter(pk=self.golem.pk).update(died_at=self.at)
        return self.say(life.Died(cause=cause, arc="brief", age_seconds=age, last_words="So."))
