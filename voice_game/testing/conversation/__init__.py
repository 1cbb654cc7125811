"""One simulated conversation with the speaker, on a clock that counts samples."""
