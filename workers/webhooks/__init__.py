"""Signed webhooks, as Standard Webhooks defines them."""
