"""Watching a recorded hand, the list of moves, and taking records in and out."""
