"""The eight measures of a concept, and the `score` analysis."""
