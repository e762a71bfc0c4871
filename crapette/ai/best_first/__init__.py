"""How Hard and Master play: best first, through every card that they remember."""
