"""Builds what is never committed: browser libraries, compiled contracts and the sound engine."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NODE_MODULES = ROOT / "node_modules"
BUILT = ROOT / "bardo_portal" / "built"
# Downloads that survive a rebuild.
CACHE = ROOT / ".cache"
