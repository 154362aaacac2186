"""`make bench`: the code that the workflow runs, timed beside textbook versions of it."""
