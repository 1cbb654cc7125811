# Cadomino. The list `animal` is the set in play, and `player` holds the players' names.
language: en

intents:
  animal:
    data:
      - sentences: ["[<it_is>|is it] <an_animal>"]
  found:
    data:
      - sentences:
          - "[<finder>] <found_it> [<it_is>] <an_animal>"
          - "[<finder>] found <an_animal>"
          - "(i think <it_is>|the answer is) <an_animal>"
      - sentences: ["[<finder>] <found_it>"]
        metadata: {unfinished: true}
      # In a race this may be a call, or a child thinking aloud.
      - sentences: ["<it_is> <an_animal>"]
        metadata: {weighty: true}
  # Only this changes a call that has been made, or a rival's shout would.
  correction:
    data:
      - sentences: ["(no|no wait|no i mean|i mean|i meant) [found it|<it_is>] <an_animal>"]
        metadata: {weighty: true}
  # To "Who found it?". One microphone cannot tell who that is.
  me:
    data:
      - sentences: ["([it was|<it_is>] me|i did)"]
  who_with:
    data:
      - sentences: ["(<who_is>|<what_is>|who goes|what goes) (with|next to) <an_animal>"]
  presents_of:
    data:
      - sentences: ["what (does {player} have|has {player} got)"]
  card:
    data:
      - sentences: ["((<what_is> [on]|read) (the|my) card|where do i start)"]
  clue:
    data:
      - sentences: ["[(give me|can i have|i need|i want) a] (clue|hint)"]
  skip:
    data:
      - sentences: ["(skip [it|this [one|card]]|(next|new|another) card|i give up)"]
        metadata: {weighty: true}
  race:
    data:
      - sentences: ["[let's|i want to|can we] [have a] race"]
        metadata: {weighty: true}
  take_turns:
    data:
      - sentences: ["[let's|i want to|can we] take turns"]

expansion_rules:
  an_animal: "[the|a] {animal}"
  finder: "(i|i've|{player})"
  found_it: "(found it|got it)"

lists:
  game:
    values:
      - in: "([find] [the] presents|present|cat domino|cat dominoes|cadomino|catomino)"
        out: cadomino
      - {in: "[find] [the] noisy animals", out: cadomino-noisy}

usual: ["found it {animal}"]

typed_only: [cadomino, catomino]

spellings:
  found: [find, founded, fond, sound, sounded, foundit, finded]
  deer: [dear]
  horse: [hoarse]
  lion: [lyin, lying, lyon]
  bear: [bare]
  hare: [hair]
  whale: [wail]
  bee: [be, b]
  ant: [aunt]
  moose: [mousse]
  presents: [presence]
  crab: [krab]
  owl: [owel]
  ladybug: [ladybird]
  blue: [blew]
  red: [read]
  dinosaur: [dino]
  crocodile: [croc]
  rabbit: [rabit, wabbit]
  cat: [kat, cad, cata, catta]
  domino: [dominoe]
  cadomino: [kadomino, katomino, cadamino, catamino, caddomino]

rewordings:
  rabbit: [bunny, bunny rabbit]
  panda: [panda bear]

meanings:
  found: {reads: call, takes: [player], stakes: move}
  me: {reads: choice, answers: [me], intents: [whose_turn], noise: true}
  who_with: {needs: [animal]}
  card:
  open: {intents: [table]}
  playable: {intents: [clue]}
  skip: {stakes: unasked}
  race: {stakes: unasked}
  take_turns: {stakes: unasked}

mentions:
  term:
    pair: pair
    card: card
    present: present, prize
    race: race
    colour: colour, color
    follow: follow
    skip: skip
    found: found it
    hiding: hiding, hide
  game:
    cadomino: animal, animal game, prezzie, pressie, gift, present game, presents game, finding game, normal animals, old animals, usual animals
    cadomino-noisy: different animals, new animals, farm animals, noisy ones, noisy game
  piece:
    ladybug: ladybird
    rabbit: bunny
    teddy: teddy bear
    bicycle: bike
    cat: kitty, kitten, pussycat
    rooster: cockerel
    bumblebee: bee
    sheep: lamb
  trait:
    cadomino: finding, find, zoo, hunt, treasure
    tiger: stripy, stripey, stripes, striped, orange, growl, roar, rawr, big cat, claws
    crab: pinch, pinches, pinchy, pincers, claws, sideways, beach, seaside, shell, snip, nip
    deer: antlers, reindeer, bambi, forest, stag
    caterpillar: wriggly, wiggly, butterfly, hungry, lots of legs, crawly, leaves, worm
    owl: hoot, twit twoo, bird, birdie, feathers, night, wings, flies, wise
    pig: oink, piggy, piglet, mud, muddy, curly tail, snout, peppa
    zebra: stripy, stripey, stripes, striped, black and white, horse, horsey, horsie
    goat: horns, beard, billy, bleat, maa
    lion: roar, roary, rawr, mane, king, big cat, simba
    ladybug: ladybird, spotty, spots, dotty, dots, bug, beetle, tiny, little, small, insect, flies
    panda: bamboo, bear, black and white
    snail: slow, slimy, slime, shell
    elephant: trunk, big, biggest, huge, big ears, long nose, tusks, grey, gray, stompy, dumbo, heffalump, ellie
    monkey: banana, swing, cheeky, climb, chimp
    kangaroo: pouch, pocket, hop, jump, jumpy, bouncy, bounce, boing, australia, joey
    dinosaur: dino, t rex, rex, extinct, stomp, big, huge, roar
    penguin: waddle, waddly, ice, snow, cold, bird, black and white
    rabbit: bunny, hop, hoppy, long ears, carrot, fluffy
    squirrel: nuts, nut, acorn, bushy, fluffy tail, tree, climb
    chicken: hen, cluck, egg, chick, bird, bawk, feathers
    octopus: eight legs, eight arms, tentacles, sea, suckers
    crocodile: croc, alligator, snap, snappy, teeth, bitey
    fish: fishy, fishie, swim, fins, water, sea
    horse: horsey, horsie, pony, neigh, gallop, ride, clip clop
