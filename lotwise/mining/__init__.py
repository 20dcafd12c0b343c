"""Finding the formal concepts of a context."""
