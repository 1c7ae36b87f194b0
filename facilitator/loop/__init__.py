"""Carries inputs to the conversation, and carries out its outputs."""
