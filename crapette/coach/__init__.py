"""The coach, with no window: chances, hints and their reasons, the review and the puzzles."""
