"""The rules of Mastery Level (d100) as plain Python. Randomness is passed in."""
