"""The trainer of the computer's networks, which build/tune.py runs."""
