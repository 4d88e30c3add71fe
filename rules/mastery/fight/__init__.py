"""A fight between two sides: its round, its order of turns and its action points."""
