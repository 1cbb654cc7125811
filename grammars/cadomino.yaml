# Cadomino. The list `animal` is the set in play, and `player` holds the players' names.
language: en

intents:
  animal:
    data:
      - sentences: ["[<it_is>|is it] <an_animal>"]
  found:
    data:
      - sentences:
          - "[<finder>] <found_it> [<it_is>] <an_animal>"
          - "[<finder>] found <an_animal>"
          - "(i think <it_is>|the answer is) <an_animal>"
      - sentences: ["[<finder>] <found_it>"]
        metadata: {unfinished: true}
      # In a race this may be a call, or a child thinking aloud.
      - sentences: ["<it_is> <an_animal>"]
        metadata: {weighty: true}
  # To "Who found it?". One microphone cannot tell who that is.
  me:
    data:
      - sentences: ["([it was|<it_is>] me|i did)"]
  who_with:
    data:
      - sentences: ["(<who_is>|<what_is>|who goes|what goes) (with|next to) <an_animal>"]
  presents_of:
    data:
      - sentences: ["what (does {player} have|has {player} got)"]
  card:
    data:
      - sentences: ["((<what_is> [on]|read) (the|my) card|where do i start)"]
  clue:
    data:
      - sentences: ["[(give me|can i have|i need|i want) a] (clue|hint)"]
  skip:
    data:
      - sentences: ["(skip [it|this [one|card]]|(next|new|another) card|i give up)"]
        metadata: {weighty: true}
  race:
    data:
      - sentences: ["[let's|i want to|can we] [have a] race"]
        metadata: {weighty: true}
  take_turns:
    data:
      - sentences: ["[let's|i want to|can we] take turns"]

expansion_rules:
  an_animal: "[the|a] {animal}"
  finder: "(i|i've|{player})"
  found_it: "(found it|got it)"

lists:
  game:
    values:
      - in: "([find] [the] presents|present|cat domino|cat dominoes|cadomino|catomino)"
        out: cadomino

usual: ["found it {animal}"]

typed_only: [cadomino, catomino]

spellings:
  found: [find, founded, fond, sound, sounded, foundit, finded]
  deer: [dear]
  horse: [hoarse]
  lion: [lyin, lying, lyon]
  bear: [bare]
  hare: [hair]
  whale: [wail]
  bee: [be, b]
  ant: [aunt]
  moose: [mousse]
  presents: [presence]
  crab: [krab]
  owl: [owel]
  ladybug: [ladybird]
  blue: [blew]
  red: [read]
  dinosaur: [dino]
  crocodile: [croc]
  rabbit: [rabit, wabbit]
  cat: [kat, cad, cata, catta]
  domino: [dominoe]
  cadomino: [kadomino, katomino, cadamino, catamino, caddomino]

rewordings:
  rabbit: [bunny, bunny rabbit]
  panda: [panda bear]
