"""Backgammon races, the cards that teach them, and the record of a player's study."""

__version__ = "3.0.0"
