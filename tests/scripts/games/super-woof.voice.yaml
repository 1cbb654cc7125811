name: Super Woof against a computer
game: super-woof
players: Mia
seed: 2
voice: slt
settings: {voice: {speed: 2}}
steps:
  - say: play frozen
    expect: {intent: play, slots: {dog: frozen}, state: doggone.which}
  - say: giant
    expect: {intent: play, slots: {dog: giant}, score: {Mia: 8, Gizmo: 8}}
  - say: play rubber
    expect: {intent: play, slots: {dog: rubber}, state: doggone.which}
  - say: crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 7, Gizmo: 7}}
  - say: play frozen
    expect: {intent: play, slots: {dog: frozen}, state: doggone.which}
  - say: giant
    expect: {intent: play, slots: {dog: giant}, score: {Mia: 6, Gizmo: 6}}
  - say: play giant
    expect: {intent: play, slots: {dog: giant}, state: doggone.which}
  - say: crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 5, Gizmo: 5}}
  - say: play frozen
    expect: {intent: play, slots: {dog: frozen}, state: doggone.which}
  - say: giant
    expect: {intent: play, slots: {dog: giant}, score: {Mia: 4, Gizmo: 4}}
  - say: play rubber
    expect: {intent: play, slots: {dog: rubber}, state: doggone.which}
  - say: frozen
    expect: {intent: play, slots: {dog: frozen}, score: {Mia: 3, Gizmo: 3}}
  - say: play frozen
    expect: {intent: play, slots: {dog: frozen}, score: {Mia: 2, Gizmo: 2}}
  - say: play crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 1, Gizmo: 1}}
  - say: play squeaky
    expect: {intent: play, slots: {dog: squeaky}, score: {Mia: 0, Gizmo: 1}, winner: Mia}
