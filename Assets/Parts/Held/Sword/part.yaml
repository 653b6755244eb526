# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: sword
fields:
- {name: leather, base: "#96603e"}
joints:
- {name: pivot}
tags: [knight]
license: CC0-1.0
