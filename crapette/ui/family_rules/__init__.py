"""A family's own rules: finding, editing, sending and printing them."""
