"""What several decks have in common."""
