"""What several features say about cards, moves and dates, in the player's language."""
