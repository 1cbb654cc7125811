name: Doggone Challenge against a computer
game: doggone-challenge
players: Mia
seed: 1
voice: awb
settings: {voice: {speed: 2}}
steps:
  - say: play bulldog and spotted dog
    expect: {intent: play, slots: {dog: bulldog, other: spotted dog}, score: {Mia: 3, Gizmo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Gizmo: 3}}
  - say: play husky and poodle
    expect: {intent: play, slots: {dog: husky, other: poodle}, score: {Mia: 3, Gizmo: 3}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Gizmo: 3}}
  - say: play doghouse on husky
    expect: {intent: play, slots: {dog: doghouse, on: husky}, score: {Mia: 2, Gizmo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, score: {Mia: 2, Gizmo: 3}}
  - say: play poodle and spotted dog on line four
    expect:
      intent: play
      slots: {dog: poodle, other: spotted dog, line: 4}
      score: {Mia: 2, Gizmo: 3}
  - say: play spotted dog and husky on line four
    expect:
      intent: play
      slots: {dog: spotted dog, other: husky, line: 4}
      score: {Mia: 2, Gizmo: 3}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 2, Gizmo: 3}}
  - say: play husky and spotted dog
    expect: {intent: play, slots: {dog: husky, other: spotted dog}, score: {Mia: 2, Gizmo: 3}}
  - say: play doghouse on husky
    expect: {intent: play, slots: {dog: doghouse, on: husky}, score: {Mia: 1, Gizmo: 2}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 0, Gizmo: 2}, winner: Mia}
