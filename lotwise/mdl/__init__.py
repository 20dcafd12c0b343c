"""Patterns chosen by how well they compress the data."""
