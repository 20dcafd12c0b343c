"""The order among concepts, and its line diagram."""
