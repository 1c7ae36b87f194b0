"""From an utterance and what is expected to an answer, a command or chatter."""
