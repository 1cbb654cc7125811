"""What a run of scripts leaves behind, for people and for CI."""
