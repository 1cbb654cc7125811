name: animals
game: cadomino
players: Mia, Leo
room: quiet
pass_rate: 90%
steps:
  - say: Found it, $name!
    each: {name: animals}
    expect: {misheard: 0}
