"""Samples in, observations out: speech activity, voiceprints and words."""
