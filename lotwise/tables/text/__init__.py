"""From delimited text to typed columns: cells, numbers, units, and the rows around the data."""
