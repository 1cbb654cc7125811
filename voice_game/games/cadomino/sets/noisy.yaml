# "The noisy animals": each has a real recording. See pieces.yaml for how `about` is written.
animals:
  - name: cow
    about: A cow is as tall as a grown-up, warm and wide, with a wet nose, and it moos.
  - name: sheep
    about: A sheep comes up to your chest, with thick, springy wool, and it baas.
  - name: donkey
    about: A donkey is like a small horse, with long, furry ears, and goes hee haw.
  - name: duck
    about: A duck is a bird as big as a football, with smooth feathers, and it quacks.
  - name: rooster
    about: A rooster is a big, proud chicken, with a long tail, that crows in the morning.
  - name: turkey
    about: A turkey is a heavy bird, up to your tummy, with a wobbly chin, and it gobbles.
  - name: cat
    about: A cat fits on your lap, with silky fur and tickly whiskers, and it meows.
  - name: mouse
    about: A mouse is as small as an egg, warm and soft, with a thin tail, and it squeaks.
  - name: frog
    about: A frog fits in your hand, cool and damp, and it hops and croaks.
  - name: cuckoo
    about: A cuckoo is a slim bird, as long as your arm, that sings its own name.
  - name: seagull
    about: A seagull is a big, smooth bird with long wings, that cries at the seaside.
  - name: bumblebee
    about: A bumblebee is as small as a grape, round and furry, and it buzzes.
  - name: mosquito
    about: A mosquito is a fly as light as a hair, that whines past your ear.
  - name: grasshopper
    about: A grasshopper is as long as your finger, with springy legs, and it chirps.
  - name: dolphin
    about: A dolphin is as long as a bed, wet and rubbery, and it clicks and whistles.
  - name: hippo
    about: A hippo is as big as a car, with thick, damp skin, and it grunts like a laugh.
  - name: whale
    about: A whale is as long as a bus, smooth and wet, and it sings under the sea.
  - pig
  - horse
  - chicken
  - lion
  - elephant
  - zebra
  - goat
