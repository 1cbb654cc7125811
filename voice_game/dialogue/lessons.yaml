# What "Learn my voice" teaches, a round at a time. A name in braces stands for all such pieces.
# The first round is enough to wake it and play Doggone. A longer one is taught in eights.
rounds:
  - ["yes", "no", "{dogs}", doghouse, let's play]
  - [help, undo, stop, learn my voice]
  - [one, two, dogs, presents, bones, repeat]
  - ["{bones}"]
  - [my name, found it, three, four, five, six]
  - ["{animals}"]

# How a child begins to say her own name.
introductions: [my name is, my name's, my names, i'm called, i am called, call me]
# These count only before a name that the speaker knows.
vague: [i'm, i am, it's]
