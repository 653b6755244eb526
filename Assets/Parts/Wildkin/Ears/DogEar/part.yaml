# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: dog
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
layers:
- {group: ear, z: 2.5}
spring: {frequency: 2.5, damping: 0.3, strength: 0.7, limit: 22}
tags: [wildkin]
license: CC0-1.0
