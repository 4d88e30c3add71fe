"""Loading a character's choices, changing them, and their history."""
