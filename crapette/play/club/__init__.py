"""Club evenings: three deals that everybody plays from the same seat. See docs/club.md."""
