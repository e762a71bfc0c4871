"""The settings, the aids and the list of keys."""
