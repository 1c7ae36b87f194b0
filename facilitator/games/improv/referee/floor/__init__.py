"""Who has the floor, as a belief weighed from turn order, hand-offs and voice."""
