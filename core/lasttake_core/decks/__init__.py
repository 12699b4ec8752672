"""The decks, a package each. `curriculum` has what crosses them."""
