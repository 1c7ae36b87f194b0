"""Reading, shuffling and printing decks."""
