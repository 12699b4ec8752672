"""The rules: legal plays, cube actions and their costs, match equities, setting up a board."""
