# x: small to large.
slot: tail
variant: dog
fields:
- {name: fur, base: "#e08a45"}
- {name: pale, base: "#fdf2dc"}
joints:
- {name: pivot}
- {name: base, softness: 0.9}
- {name: middle, softness: 0.9}
- {name: tip}
bones: [pivot, base, middle, tip]
spring: {frequency: 3, damping: 0.25, strength: 0.7, drag: 0.15, limit: 20}
tags: [wildkin]
license: CC0-1.0
