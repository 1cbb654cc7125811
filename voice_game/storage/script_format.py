"""The terms of the script format that both its reader and the recorder need."""

FORMAT = 1
SUFFIXES = (".voice.yaml", ".voice.yml")

MAX_MEGABYTES = 4
MAX_STEPS = 10_000

NO_INTENT = "none"
NO_WINNER = "nobody"
