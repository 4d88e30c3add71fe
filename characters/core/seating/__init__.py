"""What being in a campaign means for a character."""
