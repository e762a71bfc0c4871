"""The coach's review of a hand, and trying its mistakes again."""
