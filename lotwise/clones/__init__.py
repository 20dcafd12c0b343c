"""Clone attributes: those that can stand in for one another."""
