"""Stored models, run on new parts."""
