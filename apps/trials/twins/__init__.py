"""Living each heir again without its inheritance, to compare the two."""
