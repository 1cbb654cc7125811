name: Silence leads to sleep, and only the wake phrase or the button ends it
game: doggone
players: Mia, Leo
voice: slt
steps:
  - expect: Mia
  - silence: 9
    expect: nothing
  - silence: 1
    expect: {state: doggone.turn, not_says: clap}
  - silence: 15
    expect: {state: doggone.turn, says: clap}
  - silence: 65
    expect: {state: asleep, says: let's play}
  - silence: 300
    expect: nothing
  - clap:
    expect: nothing
  - say: what's the score
    expect: nothing
  - say: let's play
    expect: {intent: wake, state: doggone.turn, score: {Mia: 9, Leo: 9}}
  - say: stop playing
    expect: {intent: stop, state: asleep}
  - button:
    expect: {state: doggone.turn, says: Mia}
