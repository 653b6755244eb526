# x: small to large.
slot: tail
variant: raccoon
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
- {name: base, softness: 0.9}
- {name: middle, softness: 0.9}
- {name: tip}
bones: [pivot, base, middle, tip]
spring: {frequency: 2.2, damping: 0.35, strength: 0.6, drag: 0.15, limit: 18}
tags: [wildkin]
license: CC0-1.0
