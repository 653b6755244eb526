# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: balloon
fields:
- {name: accent, base: "#f5bb48"}
joints:
- {name: pivot}
tags: [casual]
license: CC0-1.0
