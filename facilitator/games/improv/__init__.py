"""The improv game: four rounds of scenes, then a round of pitches."""
