name: Doggone for two children
game: doggone
players: Mia, Leo
seed: 1
voice: man
settings: {voice: {speed: 2}}
steps:
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 8, Leo: 9}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 8, Leo: 8}}
  - say: play doghouse
    expect: {intent: play, slots: {dog: doghouse}, score: {Mia: 7, Leo: 8}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, state: doggone.which}
  - say: poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 6, Leo: 8}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 6, Leo: 7}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 5, Leo: 7}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 5, Leo: 6}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 4, Leo: 6}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 4, Leo: 5}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Leo: 5}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 3, Leo: 4}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 2, Leo: 4}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 2, Leo: 3}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, score: {Mia: 1, Leo: 3}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 1, Leo: 2}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, score: {Mia: 0, Leo: 2}, winner: Mia}
