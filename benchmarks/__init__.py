"""`make bench`: senti, timed beside what users would otherwise run and beside textbook code."""
