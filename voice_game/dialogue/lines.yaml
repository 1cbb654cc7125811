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

# Help offers each of these where the machine would act on it.
offer:
  repeat: repeat
  rules: how do you play
  score: what's the score
  undo: undo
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

hello: Hello!
ask:
  count: How many players?
  same_players: "{players} again?"
  these_players:
    one: Is that you, {players}?
    many: Are {players} playing?
  is_playing: Is {player} playing?
  name:
    alone: Pick a name. {names}?
    first: Youngest first. Pick a name. {names}?
    next: Next player. {names}?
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
  age: Say a number, like "five".
  game: Say the game you want, like "{game}".
wrong_count: That game is for {least} to {most} players.
wrong_count_exactly:
  one: That game is for one player.
  many: That game is for {count} players.
name_taken: Somebody has that name already.
your_sound: That's your sound, {player}.
welcome: Hello, {player}!
only_game: With so many, we'll play {game}.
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
nothing_to_undo: There's nothing to take back.
ending:
  won:
    one: ["{players} wins! Hooray!", "{players} is the winner!"]
    many: "{players} win together!"
  blocked:
    one: Nobody can play, and {players} wins!
    many: Nobody can play, and {players} win together!
  tie: It's a tie. Well played, everyone!
  nobody: That's the end. Well played!
  well_played: ["Well played, {players}.", "Good game, {players}."]

# Where there are no sounds: words for those that say something which the lines around them do not.
cue:
  wrong: Not this time.

once_more: Once more?
did_you_say: Did you say {words}?
pick:
  how: Make a noise when I say yours.
  option: "{words!u}?"
  chosen: You picked {words}.
  refuse: If that's wrong, make another noise.
  refused: Not that one.
  ready: Make a noise to hear them again.
  is_it: Is it {words}?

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

adjusted:
  slower: I'll talk slower.
  faster: I'll talk faster.
  louder: That's louder.
  quieter: That's quieter.
  easier: I'll make it easier.
  harder: I'll make it harder.
limit:
  slower: That's as slow as I go.
  faster: That's as fast as I go.
  louder: That's as loud as I go.
  quieter: That's as quiet as I go.
  easier: This is the easiest.
  harder: This is the hardest.
  not_mine: I can't change the voice on this speaker.

notice:
  microphone_lost: I can't hear anything. Ask a grown-up to check my microphone.
  cannot_save: I can't save this game, but we can still play. Ask a grown-up to check my memory card.
  save_damaged: My last save was damaged, so I've put it aside.
  save_too_new: A saved game needs a newer version of me, so I've kept it safe. Ask a grown-up to update me.
  game_unavailable: I can't open our last game, so I've kept it safe. We can play another.
  game_broken: That game has gone wrong. It's not your fault. Let's pick another.
  settings_broken: My settings have a mistake, so I'm using older ones. Ask a grown-up to run the doctor command.
  stand_in_recogniser: I'm using my spare ears, so I may mishear you. Ask a grown-up to download my speech model.
  recording: I'm recording this game, because a grown-up asked me to.

computer:
  wobble:
    name: Wobble
    pleased: [Wobble wobbles with joy., Wobble is amazed.]
    sorry: [Wobble says whoops., Wobble giggles.]
  pickle:
    name: Pickle
    pleased: [Pickle does a little dance., Pickle squeaks.]
    sorry: [Pickle is in a pickle., Pickle says oops.]
  gizmo:
    name: Gizmo
    pleased: [Gizmo spins around., Gizmo beeps happily.]
    sorry: [Gizmo rattles., Gizmo needs some oil.]
  pixel:
    name: Pixel
    pleased: [Pixel hums a tune., Pixel cheers.]
    sorry: [Pixel hiccups., Pixel says never mind.]
  professor:
    name: Professor
    pleased: [Professor says splendid., Professor chuckles.]
    sorry: [Professor says how odd., Professor is puzzled.]
  captain:
    name: Captain
    pleased: [Captain says ahoy., Captain rings a bell.]
    sorry: [Captain is all at sea., Captain says blow me down.]
