"""Words and sounds to samples."""
