"""Observations in, calls out: the clock, the floor, hesitation and nouns. No I/O."""
