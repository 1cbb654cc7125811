language: en

intents:
  take:
    data:
      - sentences: ["[take] {amount} [stick|sticks]"]

lists:
  amount:
    range: {from: 1, to: 2}
  game:
    values:
      - {in: "[take] [the] sticks", out: sticks}
