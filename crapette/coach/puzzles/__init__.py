"""Puzzles: what one asks, how it is solved and judged, and the collection that the game ships."""
