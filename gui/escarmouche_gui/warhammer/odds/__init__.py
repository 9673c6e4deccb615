"""The odds of a blow, and the simulator."""
