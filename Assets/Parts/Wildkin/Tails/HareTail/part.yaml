# x: small to large.
slot: tail
variant: hare
fields:
- {name: pale, base: "#fdf2dc"}
joints:
- {name: pivot}
spring: {frequency: 4, damping: 0.3, limit: 18}
tags: [wildkin]
license: CC0-1.0
