"""The three clocks, death, and what the dead leave to the living."""
