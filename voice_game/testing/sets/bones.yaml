name: bones
game: super-woof
players: Mia, Leo
room: quiet
pass_rate: 90%
steps:
  - say: Play $name.
    each: {name: bones}
    expect: {misheard: 0}
