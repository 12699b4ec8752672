"""Everything that is off the schedule."""
