"""Simulated evenings of improv, on which the referee is fitted and measured."""
