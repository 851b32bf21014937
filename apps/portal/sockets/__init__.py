"""Live streams. `docs/events.md` has the protocol."""
