"""The window and what it offers to screens: commands, pages and background work."""
