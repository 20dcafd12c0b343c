"""One reader for each file format. Each returns a `Table` whose roles are yet to be guessed."""
