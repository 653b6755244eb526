# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: sunflower
joints:
- {name: pivot}
tags: [village]
license: CC0-1.0
