"""The eight regulars, and where the player stands among them."""
