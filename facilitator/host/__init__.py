"""The conversation: questions, answers, commands and wording. No I/O."""
