"""Who has the floor: barge-in, and pausing and resuming speech."""
