"""Readers of the event stream: the terminal, JSON lines and the board."""
