"""Test mode: rooms that play a recording, and the recorder that makes one. None needs a sound card."""
