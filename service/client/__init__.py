"""`lotwise run`: a client of the HTTP API for the terminal."""
