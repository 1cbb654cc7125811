menu:
  doggone: match the dogs
  doggone-challenge: the dog challenge
  super-woof: match the bones
  doggone-long: the long game
menu_short:
  doggone: dogs
rules:
  doggone: >-
    Each domino has two dogs. Match one to a dog on the table. Then its other dog is open,
    waiting for a match. I'll tell you which dogs fit. A doghouse gives you another go.
    Play all your dominoes to win.
  doggone-challenge: >-
    You hold three dominoes, with two dogs on each. Match a dog, then take a new domino.
    A doghouse shuts its line and gives you another go, and you take nothing for it.
    Play all your dominoes to win.
  super-woof: >-
    Each domino has two bones. They make one long line. Match a bone at either end.
    I'll tell you which bones fit. Play all your dominoes to win.
offer:
  playable: what can I play
  hand: my dominoes
  open: what's open
  clue: give me a clue
check:
  play: Shall I play {dog}?
  play_other: Shall I play {dog} with {other}?
reply:
  why: A domino only fits where one of its halves is open.
  animal_noise: [Woof woof to you too!, You're good at that!]
about:
  doggone: In match the dogs, you put dogs together with the same dogs, until you have none.
  doggone-challenge: The dog challenge is a trickier match the dogs, with only three dominoes each.
  doggone-long: The long game is match the dogs, with all the dominoes.
  super-woof: In match the bones, you make a long line, putting the same bones together.
  dog: A dog is a warm, furry animal that barks. Each of our dog dominoes has two.
  doghouse: A doghouse is a little wooden house for a dog. Play it, and you get another go.
  bone: A bone is a hard, knobbly stick that dogs chew. Each domino here has two.
  open: Open means that it's at the end of a line, waiting for a match.
  line: A line is a row of dominoes, end to end.
  pile: The pile is the spare dominoes that you pick up from.
  scramble: A scramble mixes the dominoes up, and everybody gets new ones.
  hand: Your hand is all the dominoes that you still have.
  table: The table is the pretend place where our dominoes go.
ending:
  blocked:
    one: Nobody can play. {players} has the fewest, and wins!
    many: Nobody can play. {players} have the fewest, and win together!
  tie: Nothing fits anywhere, so it's a tie. Well played, everyone!

practice:
  board: >-
    {player}, let's practise. Each domino has two dogs. You have {domino}.
    The table has {dog} too. They match!
  empty_table: >-
    {player}, let's practise. Each domino has two bones. You have {domino}.
    Any domino can start.
may_skip: If you know this game, say "skip the practice".
practice_done:
  doggone: That's how it works. Match an open dog each turn. Play all your dominoes to win.
  doggone-challenge: >-
    That's how it works. After each dog, you get a new domino. After a doghouse, you don't.
    Play all your dominoes to win.
  super-woof: That's how it works. Match an open bone each turn. Play all your dominoes to win.
domino:
  one: "{a} with {b}"
  many: "{count} {a} with {b}"
doghouses:
  one: a doghouse
  many: "{count} doghouses"
pause: "{words},"
your_count: "{player}, you have {count} dominoes."
your_hand: "{player}, you have {hand}."
their_hand: "{player} has {hand}."
wants:
  turn: "{player}, {rival} wants {dog}."
  after_hand: "{rival} wants {dog}."
another_go:
  turn: "{player}, a doghouse is an extra go."
  after_hand: A doghouse is an extra go.
get_there_first: You could play it first!
ask:
  after_fact: "{dogs!u}?"
  practice: Say "play {dog}".
  after_hand:
    one: Only {dogs} fits. Say "play {dog}".
    many: You can play {dogs}. Which one?
  turn:
    one: ['{player}, only {dogs} fits. Say "play {dog}".', '{player}, your turn. Say "play {dog}".']
    many:
      - "{player}, you can play {dogs}. Which one?"
      - "{player}, your turn. {dogs!u}?"
      - "{player}, will you play {dogs}?"
  with: With {dogs}?
  on: On {dogs}?
hint:
  practice: "{dog!u} fits, so tell me to play it."
  turn: Say one that fits, like "play {dog}".
  which: Say just one, like "{dog}".
phrase:
  plain: "{move}"
  domino: play {a} and {b}
  doghouse: play doghouse on {b}
  on_line: "{move} on the line"
  on_doghouse: "{move} on the doghouse"
  other_end: "{move} at the other end"
  numbered: "{move} on line {number}"
  doghouse_numbered: play doghouse on line {number}
refuse:
  not_held: You have no {what}.
  not_open: No {dogs} is open.
  not_there: "{dog!u} doesn't fit there."
  no_line: A doghouse needs a dog at the end of a line.
others:
  zero: Nothing else fits.
  one: "{dogs!u} fits too."
  many: "{dogs!u} fit too."
chosen: You chose {dog}.
advice: I'd play {domino}.
because:
  wins: It's your last one, so you'd win!
  only: It's the only one that fits.
  again: It gives you another go.
  blocks: Then nothing fits for {player}.
  wanted: Then you get it before {player} does.
  keeps: Then you still have others that fit.
  fits: It fits, and you'd have one fewer.
deed:
  play: "{player} played {domino}."
  miss: Nothing fitted for {player}.
changed_mind: "{dog!u} instead."
start_over: All right. Choose again.
# Nineteen, so that however many robots take turns at them, none gets the same one twice.
computer_plays:
  - "{player} plays {domino}."
  - "{player} adds {domino}."
  - "{player} picks {domino}."
  - "{player} lays {domino}."
  - "{player} tries {domino}."
  - "{player} puts down {domino}."
  - "{player} chooses {domino}."
  - "{player} slides in {domino}."
  - "{player} pops in {domino}."
  - "{player} brings {domino}."
  - "{player} sends {domino}."
  - "{player} plonks {domino}."
  - "{player} goes for {domino}."
  - "{player} drops in {domino}."
  - "{player} uses {domino}."
  - "{player} flips {domino}."
  - "{player} sets {domino}."
  - "{player} taps {domino}."
  - "{player} rolls {domino}."
computer_to_go:
  one: "{player} has just one to go!"
  many: "{player} has {count} to go."
on_doghouse: It goes on the doghouse.
with: With {dog}.
to_go:
  one: Just one to go!
  many: ["{count!u} to go.", "{count!u} more."]
doghouse:
  opens: It covers {dog}. Any dog can go there.
  closes: That shuts the {dog} line. {player} has only {count} now.
  again: ["{player} goes again!", "Another go for {player}!"]
  stuck: Nothing else fits.
miss: ["Nothing fits for {player} this time.", "{player} has no match this time."]
drew: ["You get {domino}.", "You pick up {domino}."]
pile_gone: The pile is empty now.
scramble: Nobody can play. Scramble! Everyone gets new dominoes.
count_of:
  zero: "{player} has no dominoes"
  one: "{player} has one domino"
  many: "{player} has {count} dominoes"
pile:
  zero: The pile is empty.
  many: The pile has {count}.
open:
  one: "{dogs!u} is open."
  many: "{dogs!u} are open."
open_doghouse: A doghouse is open, for any dog.
open_start: Any domino can start.
row:
  edge: Line {number} is empty, and needs {dog}.
  line: Line {number} ends in {dog}.
  doghouse: Line {number} ends in a doghouse.
  closed: Line {number} is shut.
length:
  zero: The table is empty.
  one: The line has one domino.
  many: The line has {count} dominoes.
playable:
  one: "You can play {dominoes}."
  many: "These fit: {dominoes}."
