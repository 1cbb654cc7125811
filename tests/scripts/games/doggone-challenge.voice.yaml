name: Doggone Challenge against a computer
game: doggone-challenge
players: Mia
seed: 1
voice: rms
settings: {voice: {speed: 2}}
steps:
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Gizmo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Gizmo: 3}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 3, Gizmo: 3}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Gizmo: 3}}
  - say: play doghouse
    expect: {intent: play, slots: {dog: doghouse}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 2, Gizmo: 3}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 2, Gizmo: 3}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 2, Gizmo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 2, Gizmo: 3}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 2, Gizmo: 3}}
  - say: play doghouse
    expect: {intent: play, slots: {dog: doghouse}, state: doggone.which}
  - say: poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 1, Gizmo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, score: {Mia: 0, Gizmo: 3}, winner: Mia}
