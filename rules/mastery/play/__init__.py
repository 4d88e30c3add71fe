"""The state of play: what is lost, what is on, and the bookkeeping of a fight and a rest."""
