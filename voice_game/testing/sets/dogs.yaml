name: dogs
game: doggone
players: Mia, Leo
room: quiet
pass_rate: 90%
steps:
  - say: Play $name.
    each: {name: dogs}
    expect: {misheard: 0}
