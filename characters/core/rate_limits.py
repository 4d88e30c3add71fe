"""How often one user may do what is costly."""

from characters.accounts.rate_limits import RateLimit

UPLOADS = RateLimit("uploads and previews", 300)
DOWNLOADS = RateLimit("roster and zip downloads", 300)
PLANS = RateLimit("planner runs", 600)
SIMULATIONS = RateLimit("simulated fights", 600, 10)  # The builder asks for one after each run of clicks.
SUGGESTIONS = RateLimit("suggestions of encounters", 300)
NEW_CAMPAIGNS = RateLimit("new campaigns", 200)
# Five a second, for ten minutes on end.
CLICKS = RateLimit("changes", 3000, 10)
ROLLS = RateLimit("rolls", 3000)
