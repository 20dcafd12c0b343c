"""Everything that the service keeps, all of it in Redis."""
