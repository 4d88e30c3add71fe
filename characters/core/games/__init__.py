"""The interface through which common code reaches a game."""
