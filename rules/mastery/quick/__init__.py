"""Finishing a character for its player: points, attributes, picks, equipment and spells."""
