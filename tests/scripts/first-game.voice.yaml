name: A lone child sets up by voice, practises, and plays to the end
voice: girl
room: quiet
settings: {voice: {speed: 2}}
steps:
  - expect: How many players
  - say: just me
    expect: {intent: number, slots: {number: 1}}
  - say: Trumpet
    expect: {intent: name, slots: {player: Trumpet}}
  - say: I'm five
    expect: {intent: age, slots: {age: 5}}
  - say: match the dogs
    expect: {intent: game, state: doggone.turn, says: practise}
  - autoplay: words
    expect: {misheard: 2, state: play-again}
