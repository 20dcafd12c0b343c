"""STDF V4, the binary log of automatic test equipment. stdf-convert parses the records; we join them into parts."""
