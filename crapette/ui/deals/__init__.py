"""The daily challenge, playing a given deal, and checking that a deal was fair."""
