"""Drawing and proving the deals of ranked games, and the processes in which the solver runs."""
