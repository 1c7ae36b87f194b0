"""Training for the referee's networks, and for the one that names the table's sound."""
