"""Counters, gear and a free roll, for the games that have no state of play of their own."""
