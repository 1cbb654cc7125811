# The toy box, and visits to the animals.
language: en

intents:
  toy_box:
    data:
      - sentences: ["[open|<what_is> in] [my|the] toy box"]
        metadata: {weighty: true}
  visit:
    data:
      - sentences: ["[let's|can we|i want to] visit [the] animals"]
        metadata: {weighty: true}
  # The list `exhibit` is given only while the toys or the animals are out.
  play_with:
    data:
      - sentences: ["[play [with]|i want|visit] [the|my] {exhibit}"]
  more_toys:
    data:
      - sentences: ["(more [toys|animals]|next [one]|what else)"]
  close_box:
    data:
      - sentences: ["((close|shut) (it|the [toy] box)|all done)"]

rewordings:
  teddy: [teddy bear]

mentions:
  surprise:
    music box: music box
    joke book: joke book, joke
    magic hat: magic hat, magic
    singing dogs: singing dogs
    fireworks: firework
