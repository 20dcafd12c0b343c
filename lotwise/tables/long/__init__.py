"""Long tables, with a row for each reading, turned into a row for each part."""
