"""Words to intents, and lines to words."""
