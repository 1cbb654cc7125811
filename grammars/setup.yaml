# Answers to the questions asked before a game.
language: en

intents:
  number:
    data:
      - sentences:
          - "[there are|there's|we are|we're|just|only] {number} [player|players|people|of us]"
      - sentences: ["([<it_is>] (just|only) me|[i'm] (on my own|by myself))"]
        slots: {number: 1}
      # These are rare, and close in sound to commoner answers.
      - sentences: ["me"]
        slots: {number: 1}
        metadata: {weighty: true, rare: true}
      - sentences:
          - "[there are|there's|we are|we're|just|only] {too_many:number} [player|players|people|of us]"
        metadata: {weighty: true, rare: true}
  age:
    data:
      - sentences:
          - "[<i_am>|he's|she's] {age} [and a half] [years old]"
      - sentences: ["[<i_am>] [a] (grown up|adult)"]
        slots: {age: 18}
  name:
    data:
      - sentences:
          - "[me|<i_am>|<it_is>|it was [me]|my name is|i want [to be]] {player}"
          - "{player} did"
  game:
    data:
      - sentences: ["[[let's|i want to|can we] play|i want] {game}"]
  more_games:
    data:
      - sentences: ["((more|other) games|something else|what else)"]

expansion_rules:
  i_am: "(i'm|i am)"

lists:
  number:
    values:
      - {in: one, out: 1}
      - {in: two, out: 2}
      - {in: three, out: 3}
      - {in: four, out: 4}
      - {in: five, out: 5}
      - {in: six, out: 6}
  # So that "seven" gets its reason and is not taken for "six".
  too_many:
    values:
      - {in: seven, out: 7}
      - {in: eight, out: 8}
      - {in: nine, out: 9}
      - {in: ten, out: 10}
  age:
    values:
      - {in: two, out: 2}
      - {in: three, out: 3}
      - {in: four, out: 4}
      - {in: five, out: 5}
      - {in: six, out: 6}
      - {in: seven, out: 7}
      - {in: eight, out: 8}
      - {in: nine, out: 9}
      - {in: ten, out: 10}
      - {in: eleven, out: 11}
      - {in: twelve, out: 12}
      - {in: (thirteen|13), out: 13}
      - {in: (fourteen|14), out: 14}
      - {in: (fifteen|15), out: 15}
      - {in: (sixteen|16), out: 16}
      - {in: (seventeen|17), out: 17}
      - {in: (eighteen|18), out: 18}

spellings:
  adult: [grownup]

rewordings:
  and a half: [1/2, and 1/2]
  years old: [year old, years]
  there are: [we have, we've got, it's, number]
  players: [kids, children]
  i'm: [i'm a]
