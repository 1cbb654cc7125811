"""The one state machine that runs the conversation. It does no I/O."""
