"""Looking ahead: goals, what is still within reach, and the planner that finds a legal path."""
