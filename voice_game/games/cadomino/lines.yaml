menu:
  cadomino: find the presents
  cadomino-noisy: the noisy animals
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
check:
  found: Have you found it?
  found_animal: Is your answer {animal}?
  animal: Is your answer {animal}?
  name: Was it {player}?
  me: Did you find it?
  you_choose: Do you want a clue?
  skip: Shall we skip this card?
  race: Shall we race?
  take_turns: Shall we take turns?
reply:
  why: Only the animal at the end of three pairs has the present.
about:
  cadomino: In find the presents, you follow pairs of animals until one gives you a present.
  cadomino-noisy: The noisy animals is find the presents, with other animals who all make a noise.
  pair: A pair is two animals who are together, like two friends holding hands.
  card: A card is one puzzle, with an animal to start at and a present to find.
  present: A present is a surprise, wrapped in crinkly paper, that an animal is hiding.
  race: In a race everybody thinks at once, and whoever calls out first has the go.
  colour: A colour is just a word to listen for. It comes before the last animals.
  follow: To follow an animal, find who's with it, and then who's with that one.
  skip: Skip means that you get a new card, and lose nothing.
  found: Found it is what you call out when you know the last animal.
  hiding: Each animal is hiding a present, so that nobody knows which until it's called.

practice: "{player}, let's practise. The animals come in pairs, and lead to a present."
may_skip: If you know this game, say "skip the practice".
practice_done: That's how it works. Find four presents to win.
first_card: First card.
new: [New card., Another card., Next card., Ready? Listen.]
your_card: ["{player}'s card.", "This one's for {player}.", "{player}'s turn."]
card: Start at the {animal}. Stop on {colour}. Find the {present}.
follow: "{player}, follow the {animal}."
practice_follow: Follow the {animal}.
last_step: Now stop on {colour}, and find the {present}.
stop_on: Now stop on {colour}.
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
  practice_call: Who's with the {animal}? Say "found it", and that animal.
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
the_other: Nearly. It's the one who's with the {animal}.
her_pair: Here's the pair with the {animal}.
told: That one's tricky. The {a} is with the {b}.
told_present: The {animal} had the {present}. Let's try another.
coach: Next time, say "found it" first.
was_first: "{first!u} was first."
which_me: I can't tell voices apart, so say yes or no.
just_one: Only one animal is right.
join:
  new: "{player} is in from the next card!"
next_card: You're in from the next card.
not_in_card: That player isn't in this race.
deed:
  call: "{player} said {animal}."
  right: "{player} said {animal}, and found the {present}."
  wrong: "{player} said {animal}, but it went {a}, {b}, {c}, {answer}."
the: the {name}
presents:
  one: "{player} has one present: {presents}."
  many: "{player} has {count} presents: {presents}."
taken_back: [All right. That doesn't count., No harm done. Have another go.]
not_a_computer: Robots speak up for themselves.
computer_follows:
  - "{player} follows the {animal}."
  - "{player} starts at the {animal}."
  - "{player} is after the {animal}."
  - "{player} chases the {animal}."
  - "{player} tracks the {animal}."
  - "{player} sets off with the {animal}."
  - "{player} tiptoes after the {animal}."
  - "{player} begins with the {animal}."
  - "{player} hurries after the {animal}."
  - "{player} listens for the {animal}."
  - "{player} runs after the {animal}."
computer_calls:
  - "{player} says {animal}!"
  - "{player} calls {animal}!"
  - "{player} picks {animal}!"
  - "{player} chooses {animal}!"
  - "{player} tries {animal}!"
  - "{player} shouts {animal}!"
  - "{player} goes for {animal}!"
  - "{player} votes for {animal}!"
  - "{player} guesses {animal}!"
  - "{player} thinks it's {animal}!"
  - "{player} cries {animal}!"
ladder:
  up:
    to_2: You're good at this, {player}!
    to_3: What good listening, {player}!
    to_4: You're climbing high, {player}!
    to_5: Amazing, {player}!
  down: ["Those were tricky, {player}. Here's a gentler one.", "Good trying, {player}. Let's take it gently."]
  rung_2: Now there are three pairs.
  rung_3: Now I'll read all the pairs. Follow them in your head, and call the last animal.
  rung_4: Now there are more animals.
  rung_5: This is the top. Now I'll mix them all up.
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
