"""The podiums that a player keeps: of dailies, of months and of competitions."""
