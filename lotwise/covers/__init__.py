"""Few concepts that between them cover the ones of a context, and proofs that fewer would not do."""
