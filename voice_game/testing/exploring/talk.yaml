# What a simulated child says beside her answers. Model-written.

# None of these may move the game.
asks:
  - repeat
  - help
  - what's the score
  - whose turn is it
  - how do you play
  - how many left
  - give me a clue
  - read the table
  - my dominoes
  - what's the card
  - slower
  - louder
  - I'm thinking
  - I don't know
  - pause
  - stop

remarks:
  - I need a wee
  - what did the robot do
  - this game is really funny
  - what does a husky sound like
  - I went to the park today
  - my tooth is wobbly
  - that's not fair
  - are you a real robot
  - I like your voice
  - what's a domino

asides:
  - mummy can I have a biscuit
  - where did you put my shoes
  - can we get a poodle for Christmas
  - Leo get off my chair
  - we saw a lion at the zoo
  - daddy come and listen to this
  - dinner is in five minutes
  - have you two washed your hands
  - the dog wants to go out
  - no I had it first

# These may.
commands:
  - undo
  - put it back
  - "no"
  - "yes"
  - skip
  - easier
  - harder
  - take turns
  - let's race
  - one at a time
  - new game
  - play again
  - new player
  - Leo is leaving
  - no robot
  - let's play
  - carry on
  - I know how to play
