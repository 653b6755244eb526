# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: hare
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
- {name: fold, softness: 1}
- {name: tip}
bones: [pivot, fold, tip]
spring: {frequency: 2.5, damping: 0.3, strength: 0.8, limit: 28}
tags: [wildkin]
license: CC0-1.0
