"""Past hands, and the statistics that they add up to."""
