"""What the streaming evaluator costs a mind, and a long fuzz run of the parser."""

import random
from time import process_time

from pydantic import TypeAdapter

from apps.golems.mind.protocol.language import Watch, Watched, WatchState
from tests.bench.report import Report
from tests.golems.mind.language.fuzzing import fuzz
from tests.trials import markets

BATCHES, TEXTS_A_BATCH = 2_000, 100


def main():
    report, chance, texts = Report(), random.Random(1), set()
    while len(texts) < 100:
        texts.add(markets.random_rule(chance).buy)
    watch, state = Watch(Watched(900, text) for text in texts), WatchState()
    candles, began = markets.recorded(60)[:], process_time()
    for candle in candles:
        watch.take(state, candle)
    each = 1e6 * (process_time() - began) / len(candles)
    name = "100 conditions each quarter hour, of CPU a minute candle"
    report.check(name, f"{each:.0f} µs", each <= 33, "33 µs, a tenth of a tick")
    report.note("their state, as JSON", f"{len(TypeAdapter(WatchState).dump_json(state)):,} bytes")

    parsed, slowest = 0, 0.0
    for _ in range(BATCHES):
        began = process_time()
        parsed += fuzz(chance, TEXTS_A_BATCH)[0]
        slowest = max(slowest, process_time() - began)
    report.note(f"{BATCHES * TEXTS_A_BATCH:,} damaged texts, with no crash", f"{parsed:,} parsed")
    report.check(f"the slowest {TEXTS_A_BATCH}", f"{slowest:.2f} s", slowest < 1, "under 1 s")
    return report.passed


if __name__ == "__main__":
    raise SystemExit(not main())
