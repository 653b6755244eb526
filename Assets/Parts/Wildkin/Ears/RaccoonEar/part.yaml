# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: raccoon
fields:
- {name: pale, base: "#fdf2dc"}
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
spring: {frequency: 4, damping: 0.35, strength: 0.6, limit: 10}
tags: [wildkin]
license: CC0-1.0
