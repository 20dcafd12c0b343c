"""Formal contexts, and the scaling that makes one from a table."""
