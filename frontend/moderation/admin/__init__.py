"""The moderators' pages. Importing a module registers them."""

from frontend.moderation.admin import cases, players, results, rulings

__all__ = ["cases", "players", "results", "rulings"]
