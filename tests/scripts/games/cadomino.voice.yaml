name: A Cadomino race, with one wrong call
game: cadomino
players: Mia, Leo
seed: 1
voice: slt
settings: {voice: {speed: 2}}
steps:
  - say: found it deer
    expect: {intent: found, slots: {animal: deer}, state: cadomino.who}
  - say: Mia
    expect: {intent: name, slots: {player: Mia}, score: {Mia: 0, Leo: 0}}
  - say: found it panda
    expect: {intent: found, slots: {animal: panda}, state: cadomino.who}
  - say: Leo
    expect: {intent: name, slots: {player: Leo}, score: {Mia: 0, Leo: 1}}
  - say: found it crocodile
    expect: {intent: found, slots: {animal: crocodile}, state: cadomino.who}
  - say: Mia
    expect: {intent: name, slots: {player: Mia}, score: {Mia: 1, Leo: 1}}
  - say: Mia found it monkey
    expect: {intent: found, slots: {player: Mia, animal: monkey}, score: {Mia: 2, Leo: 1}}
  - say: Mia found it pig
    expect: {intent: found, slots: {player: Mia, animal: pig}, score: {Mia: 3, Leo: 1}}
  - say: Mia found it rabbit
    expect:
      intent: found
      slots: {player: Mia, animal: rabbit}
      score: {Mia: 4, Leo: 1}
      winner: Mia
