name: Doggone for two children
game: doggone
players: Mia, Leo
seed: 1
voice: rms
settings: {voice: {speed: 2}}
steps:
  - say: play husky and poodle
    expect: {intent: play, slots: {dog: husky, other: poodle}, score: {Mia: 8, Leo: 9}}
  - say: play bulldog
    expect: {intent: play, slots: {dog: bulldog}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 8, Leo: 8}}
  - say: play husky and poodle
    expect: {intent: play, slots: {dog: husky, other: poodle}, score: {Mia: 7, Leo: 8}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 7, Leo: 7}}
  - say: play doghouse on husky
    expect: {intent: play, slots: {dog: doghouse, on: husky}, score: {Mia: 6, Leo: 7}}
  - say: play husky
    expect: {intent: play, slots: {dog: husky}, score: {Mia: 5, Leo: 7}}
  - say: play poodle and bulldog
    expect: {intent: play, slots: {dog: poodle, other: bulldog}, score: {Mia: 5, Leo: 6}}
  - say: play bulldog and poodle
    expect: {intent: play, slots: {dog: bulldog, other: poodle}, score: {Mia: 4, Leo: 6}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 4, Leo: 5}}
  - say: play bulldog and spotted dog
    expect: {intent: play, slots: {dog: bulldog, other: spotted dog}, score: {Mia: 3, Leo: 5}}
  - say: play spotted dog and husky
    expect: {intent: play, slots: {dog: spotted dog, other: husky}, score: {Mia: 3, Leo: 4}}
  - say: play spotted dog
    expect: {intent: play, slots: {dog: spotted dog}, state: doggone.which}
  - say: bulldog
    expect: {intent: play, slots: {dog: bulldog}, score: {Mia: 2, Leo: 4}}
  - say: play bulldog and husky
    expect: {intent: play, slots: {dog: bulldog, other: husky}, score: {Mia: 2, Leo: 3}}
  - say: play poodle
    expect: {intent: play, slots: {dog: poodle}, score: {Mia: 1, Leo: 3}}
  - say: play spotted dog and husky
    expect: {intent: play, slots: {dog: spotted dog, other: husky}, score: {Mia: 1, Leo: 2}}
  - say: play poodle and spotted dog
    expect:
      intent: play
      slots: {dog: poodle, other: spotted dog}
      score: {Mia: 0, Leo: 2}
      winner: Mia
