"""Text in, samples out: Piper, the system voice and sound effects."""
