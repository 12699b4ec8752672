"""One position, and all that can be said of it."""
