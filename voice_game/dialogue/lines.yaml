# What the speaker says outside any one game. A list holds wordings that take turns.
# Words in double quotes are suggestions, and a test checks that each is accepted.
word:
  and: and
  or: or
  yes: yes
  no: no
  numbers: [zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve,
            thirteen, fourteen, fifteen, sixteen, seventeen, eighteen]
sentence: "{words!u}."
said_back: "{words!u}!"
quoted: '"{words}"'
whose_turn: It's {player}'s turn.
anyone: It's nobody's turn just now, so anyone can speak.

phrase:
  wake: let's play
  resume: carry on
  more_games: more games
  learn: learn {words}
  next_word: next word

# Help offers each of these where the machine would act on it.
offer:
  repeat: repeat
  rules: how do you play
  score: what's the score
  undo: undo
  redo: put it back
  know_how: skip the practice
  join: new player
  no_robot: no robot
  think: I'm thinking
  toy_box: toy box
  visit: visit the animals
  easier: easier
  harder: harder
  new_game: new game
  pick: one at a time
  pause: pause
  stop: stop
  slower: slower
  faster: faster
  louder: louder
  quieter: quieter
  fewer_sounds: fewer sounds
  learn: learn my voice

hello: Hello!
# Seven, so that they fall out of step with the two or three kinds of memory.
hello_again: [Hello!, Hi!, Welcome back!, Hello again!, Hooray!, Hi there!, "Oh, hello!"]
last_time:
  new_toy:
    one: ["You won the {toy} last time.", "Here's your new {toy}.", "Your {toy} says hello."]
    many: ["{player} won the {toy} last time.", "Here's {player}'s new {toy}."]
  old_toy:
    one: ["Here's your {toy}.", "Your {toy} says hello.", "I've kept your {toy} safe."]
    many: ["Here's {player}'s {toy}.", "{player}'s {toy} says hello."]
  won:
    one: [You won last time!, What a win that was!, "You won at {game}!"]
    many: ["{player} won last time!", "{player} won at {game}!"]
  played: ["Last time it was {game}.", "I liked playing {game}.", That was a good game last time.]
robot_says: "{player} says, {words}"
ask:
  count: How many players?
  same_players: "{players} again?"
  these_players:
    one: Is that you, {players}?
    many: Are {players} playing?
  is_your_name: Is your name {player}?
  is_playing: Is {player} playing?
  name:
    alone: Pick a name. {names}?
    first: Youngest first. Pick a name. {names}?
    next: Next player. {names}?
  own_name:
    alone: What's your name?
    first: Youngest first. What's your name?
    next: Next player. What's your name?
  age: How old are you?
  age_of: How old are you, {player}?
  game: "{games!u}?"
  carry_on: Shall we carry on?
  play_again: [Play again?, Shall we play again?]
  another_game: Do you want a different game?
hint:
  yes_or_no: Say "yes" or "no".
  count: Count the people who are playing. If it's just you, say "{number}".
  name: Say the name you like best, like "{player}".
  own_name: Say just your first name.
  newcomer: Say a name, like "{player}". If nobody is joining, say "carry on".
  age: Say a number, like "five".
  game: Say the game you want, like "{game}".
wrong_count: That game is for {least} to {most} players.
wrong_count_exactly:
  one: That game is for one player.
  many: That game is for {count} players.
name_taken: Somebody has that name already.
your_sound: That's your sound.
welcome: Hello, {player}!
not_in_class: I don't know that name. Say "my name is", and then your name.
only_nicknames: I didn't catch your name, so you can have one of mine.
name_by_sound: What a good name! I can't say it, but I'll know it when you do. I'll call you {player}.
other_names: Here are some others.
early_age: "{age!u} is a good age."
grown_up: A grown-up!
no_age: That's all right. We'll start with easy games.
recount: Let's count again.
game_noted: All right, {game}.
recommend: An easy one is {game}.
games: We can play {games}.
not_started: We haven't started yet.
no_name_yet: I don't know yet. You'll pick a name in a moment.
so_far: So far we have {players}.
only_game: The game for this many players is {game}.
no_rules_yet: Pick a game first, and I'll teach you.
no_score_yet: There's no score until we start.
nothing_to_resume: There's no game to carry on with.
we_were_playing: We were playing {game}.
joins:
  one: "{players} the robot plays too."
  many: The robots {players} play too.

carry_on: Here we go.
rematch: [Here we go again!, A fresh game!]
are_you_sure: That would end this game. Start a new one?
undone: [I've taken that back., "All right, that didn't happen."]
still_your_turn: Wait, {player}, it's still your turn.
nothing_to_undo: There's nothing to take back.
nothing_to_redo: I haven't taken anything back.
undo:
  another: I've just taken one back. Here's the one before.
  the_end: That would undo the end of the game.
  how_to_redo: To keep it, say "put it back".
  deed: I took a move back.
  redo_deed: I put a move back.
  redone: That counts again.
no_practice: All right, no practice.
join:
  new: "{player} is in the game!"
  instead: "{player} takes {robot}'s place."
  next_game: This game has no room, so {player} is in the next one.
  already: "{player} is playing already."
  count_them: Everybody can play. Count them in!
  later: More can join in once we've started.
  no_room: There's no room for another player.
leave:
  who: Who is leaving? {players}?
  gone: Goodbye, {player}.
  heir: "{heir} takes {player}'s place."
  robot: Goodbye, {players}.
  no_robot: No robot is playing.
  robot_later: Once we've started, you can send the robot away.
  robot_needed: This game needs the robot, or there would be too few players.
ending:
  won:
    one: ["{players} wins! Hooray!", "{players} is the winner!"]
    many: "{players} win together!"
  blocked:
    one: Nobody can play, and {players} wins!
    many: Nobody can play, and {players} win together!
  robot:
    one: ["{players} wins this time.", "This game goes to {players}."]
    many: "{players} win this time."
  tie: It's a tie. Well played, everyone!
  nobody: That's the end. Well played!
  well_played: ["Well played, {players}.", "Good game, {players}."]

# Where there are no sounds: words for those that say something which the lines around them do not.
cue:
  wrong: Not this time.

once_more: Once more?
did_you_say: Did you say {words}?
no_answer: [I don't know that one., "Hmm, I have no answer to that."]
turned_down: All right.
# For a loose reading of her own words. `INTENT_SLOT` is used when that slot is filled.
check:
  answer: Do you mean {words}?
  other: Is that what you want?
  yes: Is that a yes?
  no: Is that a no?
  name: Do you want {player}?
  game: Shall we play {words}?
  recount:
    one: Is it just you?
    many: Are {count} of you playing?
  more_games: Shall I tell you more games?
  you_choose: Shall I choose for you?
  pause: Shall I wait for you?
  stop: Do you want to stop playing?
  resume: Shall we carry on?
  wake: Do you want to play?
  wake_game: Shall we play {words}?
  new_game: Do you want a new game?
  play_again: Do you want to play again?
  slower: Shall I talk slower?
  faster: Shall I talk faster?
  louder: Shall I talk louder?
  quieter: Shall I talk quieter?
  fewer_sounds: Do you want fewer sounds?
  more_sounds: Do you want more sounds?
  toy_box: Shall I open your toy box?
  visit: Shall we visit the animals?
  easier: Shall I make it easier?
  harder: Shall I make it harder?
  undo: Shall I take that back?
  redo: Shall I put your move back?
  learn: Shall I learn your voice?
  know_how: Do you want to play with no practice?
  join: Is somebody joining in?
  join_player: Is {player} joining in?
  join_robot: Shall a robot play too?
  join_a_robot: Shall a robot play too?
  leave: Is somebody leaving the game?
  leave_player: Is {player} leaving the game?
  no_robot: Shall we play with no robot?
  no_robot_player: Shall we play without {player}?
pick:
  how: Make a noise when I say yours.
  option: "{words!u}?"
  chosen: You picked {words}.
  refuse: If that's wrong, make another noise.
  refused: Not that one.
  ready: Make a noise to hear them again.
  hush: Was that you? Keep very quiet.
  now: Now make your noise!
  too_noisy: It's noisy here. Press the button, or make a big noise, when I say yours.
  ready_in_noise: It's noisy here. Press the button, or make a big noise, to hear them again.
  is_it: Is it {words}?

lesson:
  offer: I keep missing your words, and I'd like to learn them. If you'd like that too, make a noise now. If not, just stay quiet.
  declined: All right. If you change your mind, say "learn my voice".
  no_microphone: I can only learn a voice through my own microphone.
  who: Whose voice shall I learn? {names}?
  pick_a_name: First, pick a name. {names}?
  not_a_robot: I know how robots talk already.
  how: You're the teacher, {player}! I say a word, and you say it back, your own way. Any sound will do, if you can make it again.
  carry_on: Let's go on from where we were, {player}.
  word:
    first: Say, {words}.
    again: ["Again. {words!u}.", "And again. {words!u}."]
  name:
    first: Say just your name.
    again: Say your name again.
  your_name: your name
  learnt: [Got it!, I know that one now., Lovely!, Thank you!, Good teaching!, That's in my head.]
  flaw:
    faint: That was too quiet for me. Come a bit closer.
    noise: I heard a noise, but not your voice.
    long: That was a lot! Just one little word.
    unlike: That sounded different. Try to say it the same way each time.
    alike: That sounds just like your word for {other}. Make a different sound for {words}.
  any_sound: Say it your own way. Any sound will do.
  help: You can say "next word", or "stop".
  another_time: That one is tricky for me. We'll try it another time.
  full: My head is full, so I can't learn {words}.
  over: Thank you for teaching me. Now you can use your own words!
  stopped: We'll learn more another time.
  ask_more: Well done! Shall we do some more words?
  ask_new: Shall we do some new words?
  ask_afresh: Do you want to teach me an old word again?
  ask_which: Which word shall I learn again?
  hint_which: Tell me the word, like "learn {words}".

help:
  also: You can also say {phrases}.
  offer: Or clap, and I'll help you choose.
nudge: [Take your time., No hurry., I'm listening.]
sleepy: I'll have a nap. Say "let's play" to wake me.
stop:
  in_game: I'll keep our place. Say "let's play" when you want me. Bye!
  idle: Say "let's play" when you want me. Bye!
paused: I'll wait. Say "carry on" when you're ready.
recovered: I'm back.
# No line here holds a phrase that wakes it. With a count of zero, there was no time to warn her.
curfew:
  saved: I've saved our game.
  far_off: We still have lots of time.
  plea: I know, it's hard to stop. Only a grown-up can give us longer.
  bedtime:
    soon:
      zero: It's nearly bedtime, so this is our last go.
      one: One more minute, and then it's bedtime.
      many: "{count!u} more minutes, and then it's bedtime."
    now: It's bedtime now.
    why: Sleep helps you grow, and we can play again tomorrow.
    bye: Good night, and sleep well!
    not_now: Shh, it's bedtime, so I'm sleeping until the morning.
  quiet_time:
    soon:
      zero: It's nearly quiet time, so this is our last go.
      one: One more minute, and then it's quiet time.
      many: "{count!u} more minutes, and then it's quiet time."
    now: It's quiet time now.
    why: Everybody needs a rest, and we can play again afterwards.
    bye: Have a good rest!
    not_now: Shh, it's quiet time, so I'm having a little rest.
  play_time:
    soon:
      zero: Play time is nearly over, so this is our last go today.
      one: One more minute of play time today.
      many: "{count!u} more minutes of play time today."
    now: That's all our play time for today.
    why: It leaves time for other things, and we can play again tomorrow.
    bye: Thank you for playing. Bye until tomorrow!
    not_now: We've had all our play time today, and there'll be more tomorrow.
pairing:
  code: Here is the code for a grown-up's phone.
  again: Once again.

adjusted:
  slower: I'll talk slower.
  faster: I'll talk faster.
  louder: That's louder.
  quieter: That's quieter.
  easier: I'll make it easier.
  harder: I'll make it harder.
  fewer_sounds: I'll make fewer sounds. To have them back, say "more sounds".
  more_sounds: I'll make all my sounds.
  this_game: That's just for this game.
limit:
  slower: That's as slow as I go.
  faster: That's as fast as I go.
  louder: That's as loud as I go.
  quieter: That's as quiet as I go.
  easier: This is the easiest.
  harder: This is the hardest.
  locked: Only a grown-up can change that.
  why_locked: A grown-up chose it for you. You could ask them to change it.
  no_sounds: I only have words on this speaker.
  not_mine: I can't change the voice on this speaker.

result:
  won: "{players} won."
  nobody: Nobody won.
no_deed:
  by: "{player} hasn't done anything just now."
  at_all: Nobody has had a turn yet.
level:
  of: "{player} is on {level}."
  easy: easy
  normal: normal
  hard: hard
  rung: step {rung} of {rungs}
tally:
  zero: "{player}'s first win is still to come."
  one: "{player} has won one game."
  many: "{player} has won {count} games."
not_playing: "{player} isn't in this game."
you_are: In my games, you're {player}.
playing: "{players} are playing."
sound:
  of_player: "{name} sounds like this."
  of_piece: ["{name!u}. Listen!", "{name!u}. Like this!"]
  cannot: I can't make that noise.
a_piece: "{piece!u} is one of the names in our game. Ask a grown-up what it's like."
a_player: "{player} is one of our players."

# What a word means, for somebody who has never seen the thing.
about:
  domino: A domino is a flat, smooth block, as long as your finger, with two ends.
  player: A player is somebody who is playing, like you.
  robot: A robot is a pretend player who lives inside me, so that you always have company.
  turn: A turn is your go, when everybody waits for you.
  level: Your level is how tricky I make it, from easy to normal to hard.
  match: Two things match, or fit, when they are the same.
  practice: Practice is a try that doesn't count, so that you can learn the game.
  nickname: A nickname is a fun name, just for our games.
  undo: Undo takes back your last move.
  pause: Pause means that I wait until you come back.
  clue: A clue is a little bit of help.
  score: The score is how well everybody is doing.
  tie: A tie is when nobody wins and nobody loses.
  nap: A nap is a little sleep.
  rocket: A rocket is taller than a house, and roars up into the sky.
  banana: A banana is a soft, sweet fruit, as long as your hand, with a skin that peels.
  trumpet: A trumpet is a cold metal tube that toots when you blow it.
  bubbles: Bubbles are tiny wet balls of soap that pop when you touch them.
  whistle: A whistle fits in your hand, and squeals when you blow it.
  jingle: A jingle is the sound of little bells being shaken.

# One line for each kind of remark. None pretends that the speaker is a person, or can help a child.
reply:
  hello: [Hello! I'm glad you're here., Hello to you too!]
  thanks: [You're welcome., Any time.]
  sorry: [That's all right., No harm done.]
  love: [That's kind. I like playing with you., That's a lovely thing to say.]
  cheer: [Hooray!, That's the spirit!]
  winner: [Hooray! Well done!, You did it!]
  not_yet: That's the spirit! Nobody has won yet.
  losing: ["It's hard when things go wrong, but you're trying well.", Everybody loses sometimes. Keep trying!]
  unfair: I know it can feel unfair. The rules are the same for everybody, robots too.
  cross: You sound cross, and that's all right. For a break, say "pause".
  bored: We can play something else. Just say "new game".
  sad: I'm sorry you feel sad. A hug from your grown-up might help.
  scared: It's only a pretend game. Call your grown-up if you need them, or say "stop".
  hurt: Oh dear. Go and tell a grown-up now, or shout for one.
  needs: Tell a grown-up. If you need a break, say "pause".
  silly: [That's silly!, You're funny!, Ha ha!]
  animal_noise: [That's just like one!, You're good at that!]
  chat: [Thank you for telling me., "Oh, really?"]
  my_name: It's good to meet you.
  my_age: That's a good age.
  know_how: That's good.
  who_are_you: I'm Voice Game, a talking toy and not a person. I listen, and I love dominoes.
  are_you_there: Yes, I'm here, and I'm listening.
  where: They're all pretend, and I keep them for you. You only need your ears.
  blind: My games are made for you, then. You only need your ears.
  cannot_do: I'm sorry, I only know about games.
  why: It helps me make the game just right for you.
  both: We can only do one at a time.
  too_many: Let's take just one.
  think: [Take all the time you need., "I'll wait, and so will everybody else."]

notice:
  microphone_lost: I can't hear anything. Ask a grown-up to check my microphone.
  not_a_sound: It's very quiet. If you're talking to me, ask a grown-up to check my mute button.
  cannot_save: I can't save this game, but we can still play. Ask a grown-up to check my memory card.
  save_damaged: My last save was damaged, so I've put it aside.
  voice_damaged: I've lost some words that I learnt. To teach me again, say "learn my voice".
  save_too_new: A saved game needs a newer version of me, so I've kept it safe. Ask a grown-up to update me.
  game_unavailable: I can't open our last game, so I've kept it safe. We can play another.
  game_broken: That game has gone wrong. It's not your fault. Let's pick another.
  settings_broken: My settings have a mistake, so I'm using older ones. Ask a grown-up to run the doctor command.
  stand_in_recogniser: I'm using my spare ears, so I may mishear you. Ask a grown-up to connect me to the internet, and run my set-up to download my speech model.
  recording: I'm recording this game, because a grown-up asked me to.
