"""The club: its evenings and seasons, and the way in to the regulars and the trophies."""
