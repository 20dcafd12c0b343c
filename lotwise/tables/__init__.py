"""Test data as it was read: the `Table` type and its readers."""
