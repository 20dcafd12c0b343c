"""Cluster tendency: the VAT and iVAT pictures of a lot."""
