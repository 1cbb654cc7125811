# Teaching the speaker a voice.
language: en

intents:
  learn:
    data:
      - sentences: ["[can you] learn (my voice|how i talk)"]
        metadata: {weighty: true}
  # The list `word` holds all that a lesson can teach.
  learn_word:
    data:
      - sentences: ["(learn|the word) {word}"]
  next_word:
    data:
      - sentences: ["(next word|skip (it|this word))"]
        metadata: {weighty: true}
  # The list `first_name` is given only while a name is asked for, or is being taught.
  my_name:
    data:
      - sentences: ["(my name is|i'm) {first_name}"]
  first_name:
    data:
      - sentences: ["{first_name}"]

rewordings:
  learn my voice: [learn her voice, learn his voice, learn my words, teach you my voice,
                   i want to teach you my voice, learn the way i talk, learn how i speak]
