"""Ten minutes each of a token and of a live song, side by side in hidden tabs of two Chromiums."""

import json
import sys
from contextlib import ExitStack

import bardo_synth
from tests.bench.player import open_site, snapshot_of
from tests.bench.report import Report


def main(seconds=600):
    report = Report()
    rack = bardo_synth.preset("ambient_default")
    # The live song changes every second, as at the default world speed, and its mood every ten.
    moods = [bardo_synth.audition(rack, emotion=emotion) for emotion in bardo_synth.EMOTIONS]
    plan = json.dumps({"seconds": seconds, "songs": [mood for mood in moods for _ in range(10)]})
    with ExitStack() as stack:
        sites = {name: stack.enter_context(open_site()) for name in ("token", "live song")}
        from tests.fixtures.player import stock_browser

        token, _ = sites["token"].token("token", snapshot_of("ambient_default"))
        song = sites["live song"].write("song.json", json.dumps(moods[0]))
        buttons = {
            "token": {"play": "", **token},
            "live song": {"listen": "", "golem": 1, "song": song, "engine": "/engine/"},
        }
        for name, site in sites.items():
            site.write("vigil.json", plan)
            url = site.deck_page({"play": buttons[name]}, script="/probes/vigil.js")
            stack.enter_context(stock_browser("chromium", url))
        for name, site in sites.items():
            result = site.posted.get(timeout=seconds + 120)
            sound = result["source"] == "engine" and result["played"] > 0.995 * result["waited"]
            where = "hidden" if result["hidden"] else "VISIBLE"
            figure = f"{result['dropouts']} dropouts in {result['played']:.0f} s, tab {where}"
            met = sound and result["hidden"] and result["dropouts"] == "0"
            report.check(name, figure, met, f"none in {seconds} s")
    return report.passed


if __name__ == "__main__":
    sys.exit(not main(*map(int, sys.argv[1:])))
