name: Two misses lead to picking by sound, which can be refused and costs nothing
game: doggone
players: Mia, Leo
level: easy
voice: slt
steps:
  - clap:
    expect: {says: Once more, state: repair.once-more}
  - say: we need some more washing powder from the shop
    expect: nothing
  - say: how many left
    expect: {intent: how_many, state: doggone.turn}
  - clap
  - clap:
    expect: {says: Make a noise, state: repair.pick.option}
  - wait:
    expect: {state: repair.pick.option, not_says: Make a noise}
  - say: aaah
    expect: {state: repair.pick.picked, score: {Mia: 9}}
  - say: that's wrong
    expect: {intent: no, state: repair.pick.option, score: {Mia: 9}}
  - button:
    expect: {state: repair.pick.picked}
  - wait:
    expect: {state: doggone.turn, score: {Mia: 8, Leo: 9}}
  - say: I didn't say that
    expect: {intent: undo, score: {Mia: 9, Leo: 9}}
