"""The backgammon board: what it shows, where things lie, and how it is painted."""
