"""The odds of a plain fight: exact damage a round, and a simulation of who wins."""
