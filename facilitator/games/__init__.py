"""The rules, pure: no audio, no clock, no wording."""
