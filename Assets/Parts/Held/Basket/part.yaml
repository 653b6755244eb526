# The pivot is the grip. Drawn for the hand on screen left, which covers it.
slot: held
variant: basket
joints:
- {name: pivot}
spring: {frequency: 1.8, damping: 0.35, strength: 0.5, drag: 0.05, limit: 15}
tags: [village, work, small]
license: CC0-1.0
