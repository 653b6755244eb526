# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: staff
joints:
- {name: pivot}
tags: [magic]
license: CC0-1.0
