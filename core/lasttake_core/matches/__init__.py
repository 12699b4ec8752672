"""Match files: judging their races, and picking out the decisions worth keeping."""
