menu:
  cadomino: find the presents
menu_short:
  cadomino: presents
rules:
  cadomino: >-
    The animals come in pairs. I say where to start. Find who's with that animal.
    Then who's with that one. Then once more. That last animal is hiding the present!
    If you call the wrong animal, one present goes back. Find four presents to win.
offer:
  clue: give me a clue
  card: what's the card
  skip: skip

practice: "{player}, let's practise. The animals come in pairs, and lead to a present."
practice_done: The {present}! That's how it works. Find four presents to win.
first_card: First card.
new: [New card., Another card., Next card., Ready? Listen.]
your_card: ["{player}'s card.", "This one's for {player}.", "{player}'s turn."]
card: Start at the {animal}. Stop on {colour}. Find the {present}.
follow: "{player}, follow the {animal}."
practice_follow: Follow the {animal}.
last_step: Now stop on {colour}, and find the {present}.
domino: "{a!u} and {b}."
coloured: "{colour} {animal}"
call: found it {animal}
ask:
  race_coached: Say "found it", and the animal. Who's first?
  race: [Who can find it?, Who'll find it first?, Who'll be first?]
  alone: ['Say "found it" when you know.', 'When you know, say "found it".']
  turn: [Which animal has it?, Which animal is hiding it?]
  animal: Which animal?
  step: Who's with the {animal}?
  who: Who found it?
  was_it: Was it {player}?
hint:
  race: Follow the animals through three pairs. Then say "found it", and the last animal.
  turn: Follow the animals through three pairs, and say the last one.
  step: One pair has the {animal} in it. Say the other animal in that pair.
  who: Say your name, like "{player}".
nudge: ['Say "found it" when you know.', 'If you know, say "found it".']
said_back: "{animal!u}!"
step_right: [That's it., "Yes, keep going.", Good listening.]
step_again: [Let's hear that again., Here's that bit again.]
taken_back: [All right. That doesn't count., No harm done. Have another go.]
not_a_computer: Robots speak up for themselves.
computer_calls: "{player} says {animal}!"
right: ["The {present}!", "Yes, the {present}!", "There's the {present}!"]
has:
  one: "{player} has one present."
  many: "{player} has {count} presents."
wrong: ["The {animal} has the {present}.", "Oh! The {animal} was hiding the {present}."]
walk: It goes {a}, {b}, {c}, {answer}. The {answer} had the {present}.
gives_back:
  zero: "{player} gives one present back."
  many: "{player} gives one present back, and still has {count}."
score_of:
  zero: "{player} has no presents yet"
  one: "{player} has one present"
  many: "{player} has {count} presents"
needs:
  zero: "{player} has enough presents"
  one: "{player} needs one more present"
  many: "{player} needs {count} more presents"
who_with: The {animal} is with the {a}, and with the {b}.
clue: The {a} is with the {b}.
call_first: Let's finish this card first.
card_coming: A new card is coming.
skipped: [Skipped., Let's try another.]
everybody: It's a race, so anyone can answer.
cannot_race: On this speaker, robots can only take turns.
now:
  race: It's a race!
  turns: We'll take turns.
