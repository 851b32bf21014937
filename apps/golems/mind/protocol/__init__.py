"""The shapes, words and numbers that the mind shares with other apps."""
