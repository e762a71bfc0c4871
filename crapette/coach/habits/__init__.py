"""The habits of good play: what each is, its lesson, and which one a player needs."""
