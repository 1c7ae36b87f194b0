"""All that is kept on disk: saves, preferences, cards seen, evenings and clips."""
