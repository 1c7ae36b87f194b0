"""Where sound comes from and goes: the sound card, a tape, a recorded session."""
