"""Classifiers that name the patterns behind each decision."""
