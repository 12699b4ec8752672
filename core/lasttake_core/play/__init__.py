"""A race played to its end against the solver. Nothing here has a clock, a file or a window."""
