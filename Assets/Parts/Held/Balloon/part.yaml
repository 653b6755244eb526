# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: balloon
fields:
- {name: accent, base: "#f5bb48"}
joints:
- {name: pivot}
spring: {frequency: 0.9, damping: 0.45, drag: 0.3, limit: 25}
tags: [casual]
license: CC0-1.0
