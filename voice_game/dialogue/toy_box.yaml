# The toy box, its surprises, and visits to the animals.
gift: ["A present for {player}!", "This is for {player}'s toy box.", "Here's a prize, {player}!"]
surprise: There's a surprise for {players}!
unwrapped: The {toy}!
tip:
  toy_box: Your presents are yours to keep. Say "toy box" to play with them.
  visit: Between games, you can say "visit the animals".
  noisy: There are other animals to find. Ask for "the noisy animals".
has:
  zero: "{player}'s toy box is waiting for its first toy."
  one: "{player} has one toy."
  many: "{player} has {count} toys."
empty: The toy box is waiting for its first toy. Every present that you win goes in it.
visit: Let's visit the animals. Here they come!
visit_later: The animals are busy playing. We can visit them after this game.
shown: The {toy}.
whose: "{player}'s {toy}."
not_yet:
  presents: The {toy} is still to be won.
  surprises: There's a surprise on its way to your toy box. You'll have to wait for the {toy}!
that_is_all: That's all of them. Here they are again.
ask:
  which:
    one: Say its name to play with it, or say "carry on".
    many: Which one would you like? Or say "carry on".
  or_more: Which one would you like? Or say "more", or "carry on".
  next: [What now?, Which one now?, What next?]
help: Say a name, like "{toy}", or clap and I'll choose. To leave, say "carry on".
close:
  toys: I'll keep your toys safe.
  animals: Bye bye, animals!
meet: ["Hello, {animal}!", "Here comes the {animal}!"]
any_toy: You play with the {toy}.
from_the_hat: Out pops the {animal}!
# Each works with no sound after it too.
play:
  drum: [You bang the drum!, You march about with your drum!]
  kite: [Your kite flaps up into the wind!, Hold tight! The kite is tugging.]
  ball: [You bounce the ball!, You throw the ball. There it goes!]
  teddy: [You give teddy a big squeeze., You tickle teddy's tummy.]
  skateboard: [You roll down the path on your skateboard!, You jump the kerb on your skateboard!]
  scooter: [You scoot along. Mind out!, You race your scooter round the park!]
  puzzle: [You click the puzzle together., You find the very last piece!]
  balloon: [You let go of the balloon. Off it flies!, "You stretch the balloon's neck, and it squeals!"]
  guitar: [You strum the guitar., You play your guitar for everybody!]
  train: [All aboard your train!, Your train puffs into the tunnel!]
  cake: [You put a candle on the cake. Make a wish!, You share out the cake. Yum!]
  crown: [You put on the crown. Your majesty!, Everybody bows to your crown!]
  blanket: [You snuggle under the blanket., Somebody is asleep under your blanket!]
  bicycle: [You ring your bicycle bell!, You pedal your bicycle down the hill!]
  tractor: [You drive the tractor through the mud!, Your tractor chugs across the field.]
  lollipop: [You lick the lollipop. Strawberry!, You lick the lollipop. Lemon!]
  trampoline: [You jump on the trampoline!, You bounce higher and higher!]
  puppet: [You tickle the puppet!, Your puppet has the giggles!]
  boat: [Your boat sails across the bath!, Here comes a wave for your boat!]
  tent: ["You crawl into the tent, and zip it up.", You unzip the tent. Who's in there?]
  piano: [You play the piano., Your fingers walk up the piano.]
  umbrella: [You put up the umbrella. Just in time!, The rain patters on your umbrella.]
  helicopter: [Your helicopter takes off!, Your helicopter flies to the rescue!]
  necklace: [You shake the necklace., You twirl round in your necklace.]
  music box: [You wind up the music box., The music box plays twinkle twinkle.]
  magic hat: [Abracadabra!, Hocus pocus!, You tap the magic hat.]
  singing dogs: ["The dogs will sing. One, two, three!", "Ready, dogs? Sing!"]
  fireworks: ["Three, two, one. Up go the fireworks!", "Here come the fireworks, a long way off."]
  joke book:
    - What does the cow play in the band? Moo music!
    - Why was the crab on its own? It was feeling crabby!
    - What does the owl say on the phone? Who, who is it?
    - How was the dog's day? A little bit ruff!
    - Why did the snail miss the party? It set off last Tuesday, and it's still coming!
    - Where does the elephant keep its socks? In its trunk!
    - What is a frog's best game? Hopscotch!
    - Why can't the fish play the piano? It only knows its scales!
    - What did the sheep have at bedtime? A bubble baa!
    - What does the horse call the horse next door? Its neighbour!
    - Why did the robot stop for a snack? It wanted some chips!
    - Why is the octopus so good at hugs? It has four goes at once!
