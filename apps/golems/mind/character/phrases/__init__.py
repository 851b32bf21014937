"""What a Golem can say, as templates.

A `{slot}` is filled from a record or a trait, and `{Slot}` is the same with a capital. Only slots
may state facts: the words around them are an attitude, or are plainly a dream.
"""
