"""The commands: each reads its arguments and wires the parts together."""
