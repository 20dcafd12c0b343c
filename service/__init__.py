"""The HTTP API and the `lotwise` command."""
