"""Explainable, homogeneous subgroups in manufacturing test data."""
