name: A lone child sets up by voice, practises, and plays to the end
game: doggone
voice: girl
room: quiet
settings: {voice: {speed: 2}}
steps:
  - expect: How many players
  - say: just me
    expect: {intent: number, slots: {number: 1}}
  - autoplay: words
    expect: {says: [How old are you, practise], state: play-again}
