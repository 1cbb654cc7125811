menu:
  sticks: take the sticks
rules:
  sticks: Take one stick or two. Whoever takes the last one wins.

ask: "{player}, will you take {amounts}?"
hint: Say "take one".
take: take {amount}
took: ["{player} takes {amount}.", "{amount!u} for {player}."]
prize: "{player} gets the {prize}!"
too_many: There aren't that many.
pile:
  zero: That was the last stick.
  one: There's one stick.
  many: There are {count} sticks.
