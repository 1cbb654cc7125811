"""Words and cues to samples."""
