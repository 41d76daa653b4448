"""The moderators' pages. Importing a module registers them."""

from frontend.moderation.admin import cases, competitions, players, results, rulings

__all__ = ["cases", "competitions", "players", "results", "rulings"]
