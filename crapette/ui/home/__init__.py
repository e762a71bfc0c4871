"""The main menu, the first launch, and setting a game up."""
