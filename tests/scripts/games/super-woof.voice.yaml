name: Super Woof against a computer
game: super-woof
players: Mia
seed: 1
voice: kal
settings: {voice: {speed: 2}}
steps:
  - say: play frozen and giant
    expect: {intent: play, slots: {dog: frozen, other: giant}, score: {Mia: 8, Gizmo: 7}}
  - say: play rubber
    expect: {intent: play, slots: {dog: rubber}, state: doggone.which}
  - say: crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 7, Gizmo: 6}}
  - say: play rubber and giant
    expect: {intent: play, slots: {dog: rubber, other: giant}, score: {Mia: 6, Gizmo: 5}}
  - say: play giant
    expect: {intent: play, slots: {dog: giant}, state: doggone.which}
  - say: crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 5, Gizmo: 4}}
  - say: play rubber and squeaky
    expect: {intent: play, slots: {dog: rubber, other: squeaky}, score: {Mia: 4, Gizmo: 3}}
  - say: play crunchy
    expect: {intent: play, slots: {dog: crunchy}, state: doggone.which}
  - say: giant
    expect: {intent: play, slots: {dog: giant}, score: {Mia: 3, Gizmo: 2}}
  - say: play rubber and squeaky
    expect: {intent: play, slots: {dog: rubber, other: squeaky}, score: {Mia: 2, Gizmo: 1}}
  - say: play crunchy
    expect: {intent: play, slots: {dog: crunchy}, score: {Mia: 1, Gizmo: 0}, winner: Gizmo}
