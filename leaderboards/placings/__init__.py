"""Who came where in each competition that is over, whatever its kind."""
