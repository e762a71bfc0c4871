"""The trophies, and how each is found in a person's hands."""
