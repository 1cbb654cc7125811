# The Doggone games. The list `dog` holds the dogs and the doghouse, or the bones in Super Woof.
language: en

intents:
  play:
    data:
      - sentences:
          - "<play> <first>"
        metadata: {unfinished: true}
      # With no "play", a dog's name may be part of any conversation.
      - sentences:
          - "<first>"
        metadata: {unfinished: true, weighty: true}
      - sentences:
          - "[<play>] <first> <second>"
          - "[<play>] <first> [<second>] on line [number] {line}"
          - "[<play>] <first> [<second>] (on|at) [the|a] {place}"
      # "On" is easily heard for "and", which is far commoner.
      - sentences:
          - "[<play>] <first> [<second>] on [the] {dog:on} [<kind>]"
        metadata: {weighty: true}
  # Heard only after "With poodle or husky?", so that a late one is never the next player's move.
  other_half:
    data:
      - sentences: ["(with|and|on) <first>"]
  hand:
    data:
      - sentences:
          - "([what are|read|tell me] my (dominoes|dogs|bones|hand)|what (do i have|have i got))"
          - "what (does {player} have|has {player} got)"
  open:
    data:
      - sentences: ["(<what_is>|(what|which) (dogs|bones|ends) are) open"]
  clue:
    data:
      - sentences: ["(give me|can i have|i need) a (clue|hint)"]
  playable:
    data:
      - sentences: ["(what can i play|what fits|which (one|ones) can i play|i can't (go|play))"]

expansion_rules:
  play: "([i|i'll|i want to|can i] play|put|i want)"
  kind: "(dog|bone|one)"
  first: "[the|a|my] {dog} [<kind>]"
  second: "[(and|with) [the|a]] {dog:other} [<kind>]"

lists:
  game:
    values:
      - {in: "([match] [the] dogs|dog|doggies|doggone|dog gone)", out: doggone}
      - {in: "[the] [dog|doggone|dog gone] challenge", out: doggone-challenge}
      - {in: "([match] [the] bones|bone|super woof)", out: super-woof}
      - {in: "[the] long [dog] game", out: doggone-long}
  place:
    values: [edge, line, {in: "other (end|line)", out: other}]
  line:
    values:
      - {in: one, out: 1}
      - {in: two, out: 2}
      - {in: three, out: 3}
      - {in: four, out: 4}

usual: ["play {dog}", "play {dog} and {dog}"]

spellings:
  dalmatian: [dalmation]
  husky: [huskie]
  poodle: [puddle]
  woof: [wolf, whoof, wuff, wof]
  super: [supa]
  doggone: [dogon, doggon, dogone, dawgone]
  dog: [dawg, dogg]
  gone: [gon]
  match: [matched, catch]
  squeaky: [squeeky]
  crunchy: [crunchie]
  spotty: [spottie]

rewordings:
  play bull: [playable]
  doggone: [doggone it, dog gone it, dog on]

meanings:
  playable:
  open:
  skip: {intents: [know_how], stakes: upset}
  me: {intents: [whose_turn], noise: true}
  why: {takes: [dog]}

mentions:
  term:
    doghouse: doghouse, dog house, kennel
    dog: dog, doggy, doggie, puppy
    bone: bone
    open: open
    line: line, edge
    pile: pile
    scramble: scramble
    hand: hand
    table: table, board
  game:
    doggone: doggy, doggie, puppy, dog game, doggy game, dogs game
    doggone-challenge: hard dog, harder dog, tricky dog, challenge game
    super-woof: bone game, bones game
  trait:
    doggone: pup, woof, bark, barking, poodle, husky, spotty, matching
    doggone-challenge: hard, harder, tricky
    super-woof: bony, crunchy, squeaky
    spotted dog: spots, spot, dots, dotty, dotted, black and white, patches, dalmation, fire dog, pongo
    poodle: curly, curls, fluffy, woolly, fancy, posh, pom pom, puffy, poofy, soft, yappy, french, little, small
    husky: snow, snowy, wolf, wolfy, sled, sledge, sleigh, howl, howly, furry, cold, blue eyes, big, pointy ears
    bulldog: wrinkly, wrinkles, squashed, squashy, squishy, squished, flat, grumpy, snore, snorty, slobbery, drooly, fat, chunky, bull, strong, tough
    doghouse: house, kennel, home
    crunchy: crunch, crunches, crispy, biscuit, crackly, munchy
    squeaky: squeak, squeaks, squeeze, noisy, mouse
    rubber: rubbery, bouncy, bendy, stretchy, chewy, bounce
    frozen: cold, icy, ice, freezing, freezy, chilly, frosty, elsa, snowy
    giant: big, biggest, huge, massive, enormous, ginormous, gigantic, large, heavy
