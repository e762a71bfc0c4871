"""Looking back over a hand: the chances, the luck, and each player's mistakes."""
