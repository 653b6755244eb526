# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: ice_cream
joints:
- {name: pivot}
tags: [casual]
license: CC0-1.0
