"""Files as people type them, where ours live, and writing them safely."""
