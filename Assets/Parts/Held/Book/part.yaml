# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: book
fields:
- {name: cloth, base: "#2f9490"}
joints:
- {name: pivot}
tags: [magic, smart, small]
license: CC0-1.0
