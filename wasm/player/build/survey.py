"""Runs in Pyodide: plays the engine, then prints every file that had to be imported."""

import json
import sys
import traceback

import bardo_bridge

import bardo_synth

snapshots = [
    json.dumps(bardo_synth.audition(bardo_synth.preset(name))) for name in bardo_synth.PRESET_NAMES
]
bardo_bridge.excerpt(snapshots[0], 1, float)
song = bardo_bridge.open_song(snapshots[0])
for snapshot in snapshots:
    bardo_bridge.follow(song, snapshot)
    bardo_bridge.next_block(song)
try:
    bardo_bridge.open_song("{}")
except bardo_synth.SoundError as refusal:
    # Reporting an error imports modules of its own.
    traceback.format_exception(refusal)

specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
print(json.dumps([spec.origin for spec in specs if spec and spec.has_location]))
