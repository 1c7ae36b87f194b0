"""All that is kept on disk: saves, preferences, clips, and the memory of a table's evenings."""
