# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: basket
joints:
- {name: pivot}
tags: [village, work, small]
license: CC0-1.0
