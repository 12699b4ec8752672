"""Playing a race against the solver, and its review."""
