"""Crapette: Russian Bank for the desktop."""

__version__ = "1.0.0"
