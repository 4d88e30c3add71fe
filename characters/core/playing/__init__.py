"""The state of play of characters and foes, and its log."""
