"""Scheduling, the plan of a day, and sittings of every kind."""
