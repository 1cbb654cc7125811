dogs:
  - name: spotted dog
    short: spotted
    also: [dalmatian, spotty, spotty dog]
  - poodle
  - husky
  - name: bulldog
    also: [bull dog]
bones: [crunchy, squeaky, rubber, frozen, giant]
