"""Hands-on lessons in the rules and in good habits, on positions that the real engine judges."""
