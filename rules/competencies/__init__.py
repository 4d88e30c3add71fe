"""Weapon Competencies and Combat Maneuvers, as plain Python."""
