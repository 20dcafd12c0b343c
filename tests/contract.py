"""Reading what an analysis returns."""


def items(listing):
    """A long list as dictionaries."""
    return [item for batch in listing for item in batch.to_pylist()]
