"""A run as one file: building it, checking it and unpacking it."""
