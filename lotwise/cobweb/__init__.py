"""COBWEB: a tree of probabilistic concepts."""
