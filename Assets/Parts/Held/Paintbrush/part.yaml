# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: paintbrush
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
joints:
- {name: pivot}
tags: [work]
license: CC0-1.0
