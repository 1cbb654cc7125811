# Each `about` is for somebody who has never seen the thing: by size, touch and sound.
dogs:
  - name: spotted dog
    short: spotted
    also: [dalmatian, spotty, spotty dog]
    about: A spotted dog comes up to your chest, with short, smooth fur and a loud bark.
  - name: poodle
    about: A poodle is a light, bouncy dog, up to your tummy, with curly fur and a high yap.
  - name: husky
    about: A husky is a big, strong dog with thick, soft fur, that howls.
  - name: bulldog
    also: [bull dog]
    about: A bulldog is a heavy dog, up to your knee, with a wrinkly face, and it snorts.
bones:
  - name: crunchy
    about: The crunchy bone is a rough biscuit, as long as your hand, that goes crack.
  - name: squeaky
    about: The squeaky bone is a soft toy that fits in your hand, and squeaks when you squeeze.
  - name: rubber
    about: The rubber bone is smooth and bendy, as long as your foot, and bounces with a thud.
  - name: frozen
    about: The frozen bone is a small, slippery lump of ice that clinks.
  - name: giant
    about: The giant bone is as long as you are, hard and heavy, and lands with a thump.
