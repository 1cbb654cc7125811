name: Children talk over the speaker, which stops and answers
game: cadomino
players: Mia, Leo
voice: slt
rooms: none, echo
steps:
  - say: what's the score
    interrupt: {at: Find the, after: 5}
    expect: {intent: score, says: [Mia, Leo, Start at the], state: cadomino.race}
  - say: say that again
    expect: Start at the
  - say: found it deer
    interrupt: {at: Find the, after: 2}
    expect: {intent: found, slots: {animal: deer}, state: cadomino.who}
  - say: Leo
    expect: {intent: name, state: cadomino.rustle}
  - say: that's wrong
    interrupt: 1
    expect: {intent: no, state: cadomino.race, not_says: Start at the, score: {Mia: 0, Leo: 0}}
