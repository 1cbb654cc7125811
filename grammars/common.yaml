# What can be said in any game. docs/grammar.md explains the format.
language: en

intents:
  "yes":
    data:
      - sentences:
          - "(yes|yeah|yep|okay|sure) [i did|it is|it was|that's right]"
          - "(that's right|all right|correct|i did)"
  "no":
    data:
      - sentences:
          - "(no|nope) [i didn't|it isn't|it wasn't|thanks|thank you]"
          - "(that's wrong|not that [one]|never mind)"
  repeat:
    data:
      - sentences:
          - "[can you] (repeat [that|it]|say (that|it) again|say again)"
          - "(pardon|what did you say)"
      # At "Play again?", these are a yes.
      - sentences: ["(again|one more time)"]
        slots: {again: 1}
  help:
    data:
      - sentences:
          - "(help [me]|i need help|can you help [me])"
          - "(what (do|can) i (say|do)|i don't know what to do)"
      - sentences: ["(i'm stuck|i don't know)"]
        slots: {with: answer}
  think:
    data:
      - sentences: ["(i'm thinking|let me think)"]
        metadata: {weighty: true}
  know_how:
    data:
      - sentences: ["(i know how to play|skip [the] practice)"]
        metadata: {weighty: true}
  rules:
    data:
      - sentences:
          - "how (do (you|i|we)|to) play"
          - "[<what_is>|what are|tell me] [the] rules"
  score:
    data:
      - sentences:
          - "[<what_is>|tell me] [the|my] score"
          - "<who_is> winning"
  undo:
    data:
      - sentences:
          - "(undo [that|it]|take (it|that) back|go back)"
          - "(i (didn't|did not) (say|mean) that|that's not what i said)"
        metadata: {weighty: true}
  redo:
    data:
      - sentences: ["put it back"]
        metadata: {weighty: true}
  slower:
    data:
      - sentences: ["(<speak> slower|slow down|slow it [down]|[<you_are>] too fast)"]
  faster:
    data:
      - sentences: ["(<speak> faster|speed up|hurry up|[<you_are>] too slow)"]
  louder:
    data:
      - sentences: ["(<speak> louder|turn it up|volume up|i can't hear [you]|[<you_are>] too quiet)"]
  quieter:
    data:
      - sentences: ["(<speak> (quieter|softer)|turn it down|volume down|[<you_are>] too loud)"]
  fewer_sounds:
    data:
      - sentences: ["(fewer|less) (sounds|noises)"]
        metadata: {weighty: true}
  more_sounds:
    data:
      - sentences: ["more (sounds|noises)"]
        metadata: {weighty: true}
  easier:
    data:
      - sentences: ["([make it] easier|[<it_is>|this is] too hard)"]
  harder:
    data:
      - sentences: ["([make it] harder|[<it_is>|this is] too easy)"]
  pause:
    data:
      - sentences: ["(pause [the game]|wait a (minute|second)|hang on|hold on)"]
  stop:
    data:
      - sentences:
          - "([i want to|let's] stop [playing|the game|it|now]|quit|goodbye|bye bye)"
          - "i don't want to play [anymore|any more]"
        metadata: {weighty: true}
      # In a pause, it is the break that is over.
      - sentences: ["(i'm|we're) (done|finished)"]
        slots: {done: 1}
        metadata: {weighty: true}
  resume:
    data:
      - sentences: ["([let's] (carry on|keep going|keep playing)|continue|resume|[i'm|we're] ready|i'm back)"]
  new_game:
    data:
      - sentences: ["([i want|let's play|start] [a] (new|different) game|start (over|again))"]
        metadata: {weighty: true}
  play_again:
    data:
      - sentences: ["([let's|i want to|can we] play again|(another|one more) game)"]
  wake:
    data:
      - sentences:
          - "(let's|let us) play [a game]"
          - "(let's|let us|i want to|can we) play {game}"
      - sentences: ["(wake up|carry on|i'm back)"]
  join:
    data:
      - sentences: ["([add a] new player|(i want to|can i) join [in])"]
        metadata: {weighty: true}
  leave:
    data:
      - sentences: ["({player}|somebody) is leaving"]
        metadata: {weighty: true}
  no_robot:
    data:
      - sentences: ["(no|go away) robot"]
        metadata: {weighty: true}
  whose_turn:
    data:
      - sentences: ["((whose|who's) (turn|go) [is it]|is it my (turn|go)|<who_is> next)"]
  how_many:
    data:
      - sentences:
          - "how many [cards|dominoes] ([are] left|to go|more|do i have [left]|have i got [left])"
  table:
    data:
      - sentences: ["(read [me] the (table|board)|<what_is> on the (table|board))"]
  pick:
    data:
      - sentences: ["([say them] one at a time|pick by sound)"]

expansion_rules:
  it_is: "(it's|it is)"
  what_is: "(what's|what is)"
  who_is: "(who's|who is)"
  you_are: "(you're|it's|that's)"
  speak: "[talk|speak|go|a bit]"

# Hesitations and manners, allowed anywhere.
skip_words: [um, uh, er, erm, hmm, oh, please, okay, hey, well, maybe, i think]

# What comes between a slip and what was meant: "two, no, three".
corrections: ["no", no wait, wait, i mean, no i mean, sorry, actually]

# How typists and open-vocabulary recognisers write a word.
spellings:
  one: ["1", won]
  two: ["2", to, too]
  three: ["3"]
  four: ["4", for, fore]
  five: ["5"]
  six: ["6", sicks]
  seven: ["7"]
  eight: ["8", ate]
  nine: ["9"]
  ten: ["10"]
  eleven: ["11"]
  twelve: ["12"]
  to: ["2", too, two]
  too: ["2", to, two]
  "yes": [y, yup, yea, ya, yah, yeh, yas, yess, yesss]
  "no": [n, know, nah, naw, noo, nooo]
  okay: [ok]
  um: [umm, ummm, uhm, uhh, ah, ahh, eh]
  oh: [o, ooh, ohh]
  let's: [let]
  play: [played, plays, place]
  undo: [undue]
  clue: [clew]
  hmm: [hm, mm, mmm]
  pause: [paws]
  who's: [whose]
  you're: [your]
  right: [write]
  read: [reed]
  hear: [here]
  wait: [weight]
  new: [knew]
  board: [bored]
  bye: [by, buy]
  dominoes: [dominos]
  score: [scores]
  and: ["&", n, an]
  a: [an]

# The same for phrases, tried when the text means nothing as it stands. "" is for what is left out.
rewordings:
  "": [thank you, thanks, thanks for watching, so, yay, wow, i know]
  "yes": [uh huh, mm hmm, mhm, of course, yes way]
  "no": [uh uh, nuh uh, no way]
  okay: [o k]
  all right: [alright]
  want to: [wanna]
  give me: [gimme]
  i don't know: [dunno, i dunno]
  # Nobody says these, but Vosk hears them in some voices.
  what's the score: [what's the slower, what's a slower, what's slower, what's the floor]
  play: [let's play, play a, can i have]

# Everyday words for the recogniser to hear in talk, which it would otherwise bend into commands.
decoys:
  - the of and a in that it is was i he you with on as at be his had have not but they she her
  - this from by or we an were all are my me so one there their them him been has would what will
  - if when who out up said do then into more some could now time very can like than about your
  - our other only just over any these see did down people think little good well how come made
  - first back get go going got here where why because much many way make thing things really
  - right mean kind sort something nothing anything actually maybe should might must need want
  - take look put give tell ask use work try call keep let feel leave help talk turn start show
  - day night morning today tomorrow year week home house school room door water food dinner
  - mom dad man woman boy girl baby friend name hand head eyes face car book money world life
  - big small long old new great nice last next same different bad happy sure still also even
  - again never always after before off around through away another each both those us
  - don't it's that's i'm you're we're they're he's she's there's can't didn't doesn't i'll i've
  - gonna went came saw told thought found likes loves love eat does doing being having getting
  - mommy daddy mother father sister brother grandma teacher children family everyone somebody
  - peter lisa mary john mark david anna sarah james tom sam kate billy emma jack lucy alice
  - breakfast lunch pizza apple cookie juice milk coffee tea bread sugar butter cheese candy
  - kitchen bedroom garden window paper picture letter story movie music phone computer party
  - shoes socks shirt coat teeth bath bed sleep toy toys bag box chair floor street park
  - walk walking run sit stand coming looking working talking wash watch bring
  - later early either neither rather together whether under better pretty funny easy
  - monday friday summer winter weather evening minute hour second already
  - meeting project question answer button control design system market price order area
  - cold hot warm tired hungry busy lovely beautiful favorite important probably exactly
  - hello thanks yeah part place point problem idea number end side case course bit lot please
