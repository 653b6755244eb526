# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: lantern
fields:
- {name: leather, base: "#96603e"}
joints:
- {name: pivot}
spring: {frequency: 1.6, damping: 0.25, strength: 0.6, drag: 0.05, limit: 25}
tags: [village, small]
license: CC0-1.0
