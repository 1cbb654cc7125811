# Each `about` is for somebody who has never seen the thing: by size, touch and sound.
animals:
  - name: tiger
    about: A tiger is a cat as long as your bed, with thick fur and a deep growl.
  - name: crab
    about: A crab fits in your hand, has a hard shell, and clicks its two pincers.
  - name: deer
    about: A deer is as tall as a grown-up, with smooth fur, thin legs and very quiet steps.
  - name: caterpillar
    about: A caterpillar is as small as your finger, soft and tickly, and makes no sound.
  - name: owl
    about: An owl is a bird as big as a cat, with soft feathers, that hoots at night.
  - name: pig
    about: A pig is big and round, with bristly skin and a wet nose, and it oinks.
  - name: zebra
    about: A zebra is like a horse, taller than you, with a brushy mane and a yapping bark.
  - name: goat
    about: A goat is about as tall as you, with rough hair and hard horns, and it bleats.
  - name: lion
    about: A lion is a cat as long as a sofa, with a shaggy mane and a huge roar.
  - name: ladybug
    about: A ladybug is a smooth, round beetle, as tiny as your fingernail, that whirrs as it flies.
  - name: panda
    about: A panda is a big, round bear with thick, woolly fur, that crunches bamboo.
  - name: snail
    about: A snail is as small as your thumb, silent and slimy, with a hard, curly shell.
  - name: elephant
    about: An elephant is as big as a room, with wrinkly skin and a long nose that trumpets.
  - name: monkey
    about: A monkey is as small as a baby, with warm fur and hands like yours, and it chatters.
  - name: kangaroo
    about: A kangaroo is as tall as a grown-up, with a furry pocket, and thumps as it hops.
  - name: dinosaur
    about: A dinosaur was as big as a bus, with bumpy skin and stamping feet, long ago.
  - name: penguin
    about: A penguin is a smooth, plump bird, about up to your tummy, that waddles and honks.
  - name: rabbit
    about: A rabbit fits on your lap, with silky fur and long ears, and thumps its foot.
  - name: squirrel
    about: A squirrel is as small as a shoe, with a bushy tail, and chatters in the trees.
  - name: chicken
    about: A chicken is a bird as big as a football, with warm feathers, and it clucks.
  - name: octopus
    about: An octopus is as big as a pillow, slippery and silent, with eight bendy arms.
  - name: crocodile
    about: A crocodile is as long as a car, with hard, bumpy skin and jaws that snap.
  - name: fish
    about: A fish can be as small as your hand, cold and slippery, and it splashes.
  - name: horse
    about: A horse is taller than a grown-up, warm and smooth, and it neighs and clip-clops.
colours:
  - name: blue
    about: Blue is the colour of cool water, and here it's just a word to listen for.
  - name: red
    about: Red is the colour of a hot fire, and here it's just a word to listen for.
  - name: green
    about: Green is the colour of soft grass, and here it's just a word to listen for.
  - name: yellow
    about: Yellow is the colour of warm sunshine, and here it's just a word to listen for.
  - name: pink
    about: Pink is the colour of sweet candyfloss, and here it's just a word to listen for.
  - name: purple
    about: Purple is the colour of juicy grapes, and here it's just a word to listen for.
presents:
  - name: drum
    about: A drum is round, fits on your lap, and booms when you hit its tight skin.
  - name: kite
    about: A kite is as big as a pillow and very light, and flaps in the wind on a string.
  - name: ball
    about: A ball is round all over, fits in your arms, and thuds as it bounces.
  - name: teddy
    about: A teddy is a soft, quiet toy bear, just the size for a cuddle.
  - name: skateboard
    about: A skateboard is a rough board as long as your leg, that rumbles on little wheels.
  - name: scooter
    about: A scooter has handles at your tummy and a board for one foot, and it rattles along.
  - name: puzzle
    about: A puzzle is lots of small, flat, knobbly pieces that click together.
  - name: balloon
    about: A balloon is as big as your head, light and rubbery, and it squeaks.
  - name: guitar
    about: A guitar is a smooth wooden box, as long as you, with strings that twang.
  - name: train
    about: A toy train is a row of little carriages that clatter along a track.
  - name: cake
    about: A cake is as big as a plate, soft, sticky and sweet.
  - name: crown
    about: A crown is a hard, pointy ring that sits on your head.
  - name: blanket
    about: A blanket is soft, warm and quiet, and big enough to wrap you up.
  - name: bicycle
    about: A bicycle is about your size, with two wheels, two pedals and a bell that rings.
  - name: tractor
    about: A toy tractor fits in your hands, has big, bumpy wheels, and goes chug, chug.
  - name: lollipop
    about: A lollipop is a small, hard, sticky sweet on a stick.
  - name: trampoline
    about: A trampoline is as big as a bed, and stretchy, and goes boing when you jump.
  - name: puppet
    about: A puppet is a soft toy that fits over your hand, and talks in a funny voice.
  - name: boat
    about: A toy boat is smooth and hollow, fits in your hands, and splashes in the bath.
  - name: tent
    about: A tent is a little house of rustling cloth, big enough to crawl into.
  - name: piano
    about: A piano is bigger than you, with a row of smooth keys that each play a note.
  - name: umbrella
    about: An umbrella is a roof of cloth on a stick, where the rain goes pitter-patter.
  - name: helicopter
    about: A toy helicopter fits in your hands, with blades on top that whirr round.
  - name: necklace
    about: A necklace is a string of small, smooth beads that click round your neck.
