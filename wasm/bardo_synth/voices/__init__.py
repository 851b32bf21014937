"""The oscillator's engines, and the notes that they play."""
