"""A fight: who is in it, what an attack or a spell does to its target, and what ends when."""
