# Each robot's own lines, which it says in its own voice. None is said twice in a game.
# `won` and `beaten` are for the end of a game, and `again` for a child who has come back.
wobble:
  name: Wobble
  about: Wobble is a round, wobbly robot, who is still learning to play.
  hello: ["Wibble wobble, hello!", "Hello! I'm Wobble!", "Oh, goody, a game!"]
  again: ["Wobble had fun last time!", "It's Wobble, from last time!", "Wobble remembers you!"]
  pleased: [Whee!, I did it!, Wibble wobble!, "Was that me?", I'm all jiggly!, Oh goody!, Jelly legs!, Hip hooray!, Wobble wow!, I nearly fell over!]
  sorry: [Whoops!, Silly me!, Oopsy daisy!, I wobbled!, I'm dizzy!, Bump!, Over I go!, Oh jelly!, I'm still learning., Which way is up?]
  won: ["Did I win? That was fun!", Thank you for playing with me!, "Good game! I'm all wobbly!"]
  beaten: ["Hooray for you!", "You're so good at this!", I'm wobbling with joy for you!, Clever you!, Can you teach me?]
pickle:
  name: Pickle
  about: Pickle is a small, squeaky robot, who often gets in a muddle.
  hello: ["Squeak! Hello!", "It's me, Pickle!", Wait for me!]
  again: ["Pickle had fun last time!", "It's Pickle, from last time!", "Pickle remembers you!"]
  pleased: [Squeak squeak!, Yippee!, Tickly Pickle!, Happy dance!, Goody gumdrops!, I got one!, Ta da!, Cool as a cucumber!, Hip hip!, Lucky me!]
  sorry: [I'm in a pickle!, What a muddle!, Eek!, Oh crumbs!, Fiddlesticks!, Topsy turvy!, Oops!, Where was I?, My hat fell off!, Oh bother!]
  won: ["Squeak! What a good game!", I like playing with you!, "That was close!"]
  beaten: [Three squeaks for you!, "You did it! Yippee!", I'll dance for you!, Wow wee!, You're a star!]
gizmo:
  name: Gizmo
  about: Gizmo is a busy, beeping robot, who plays quite well.
  hello: ["Beep boop. Hello!", Gizmo is ready!, Switching on!]
  again: ["Gizmo enjoyed our game!", "It's Gizmo, from last time!", "Gizmo remembers you!"]
  pleased: [Beep beep!, Zip zap!, Full power!, It works!, Whirr!, My gears are spinning!, Bingo!, Click clack!, Job done!, Ping!]
  sorry: [Clunk., I need oil., Loose screw!, Oh sprockets!, Rattle rattle., Bloop., Flat battery!, My spring went boing., Nuts and bolts!, Back to the workshop.]
  won: ["Good game. Beep!", You made my gears work hard!, Thank you for the game!]
  beaten: [Top marks for you!, "Beep beep, hooray!", You are one clever human!, Gizmo salutes you!, You beat my circuits!]
pixel:
  name: Pixel
  about: Pixel is a smooth, humming robot, who plays quite well.
  hello: ["La la la, hello!", "Hello! I'm Pixel.", Lovely to meet you!]
  again: ["Pixel loved our game!", "It's Pixel, from last time!", "Pixel remembers you!"]
  pleased: [Tra la la!, Lovely!, That's my tune!, Smooth!, Doo be doo!, How sweet!, Ding dong!, I could sing!, Just right!, Fa la la!]
  sorry: [Hiccup!, Never mind., Wrong note!, Oh well., Out of tune!, I lost the beat., Dear me., Ho hum., I was daydreaming., Next time!]
  won: [What a lovely game!, We make a good band!, Thank you for playing!]
  beaten: [That deserves a song!, Bravo!, Beautifully played!, Encore!, Music to my ears!]
professor:
  name: Professor
  about: Professor is a tall, clever robot, who is hard to beat.
  hello: [Good day to you!, "Ah, a fellow thinker!", Thinking caps on!]
  again: ["A fine game last time!", "It is I, Professor, once more!", "Professor remembers you!"]
  pleased: [Splendid!, Eureka!, Just as I thought., Marvellous!, Aha!, Most pleasing., Capital!, Quite so., It all adds up!, Jolly good!]
  sorry: [How odd., Most puzzling., Goodness me!, Where are my glasses?, I must think again., Well I never!, My mistake., How curious., Bother., I dropped my pencil.]
  won: [You made me think hard!, A most enjoyable game., "Well played, my friend."]
  beaten: [I have learnt from you!, Brilliantly done!, You should be a professor!, A gold star for you!, What a fine mind!]
captain:
  name: Captain
  about: Captain is a big, jolly robot, who is hard to beat.
  hello: [Ahoy there!, All aboard!, "Hello, shipmate!"]
  again: ["A grand trip last time!", "Ahoy! It's Captain again!", "Captain remembers you!"]
  pleased: [Ahoy!, Land ho!, Yo ho ho!, Full steam ahead!, Shipshape!, Treasure!, Anchors away!, Plain sailing!, Aye aye!, Heave ho!]
  sorry: [Blow me down!, I'm all at sea!, Barnacles!, Splash!, Wet socks!, I've lost my map!, Choppy water!, Seaweed!, No wind today., Shiver my rivets!]
  won: ["A fine voyage, shipmate!", You gave me a good chase!, Thanks for sailing with me!]
  beaten: [Three cheers for you!, You're the captain now!, "Well sailed, shipmate!", The treasure is yours!, Hoist the flag!]
