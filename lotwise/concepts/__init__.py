"""The `concepts` analysis: mining, scoring and ranking together."""
