"""Play with no sound hardware: a virtual station, synthetic voices, rooms and the demo."""
