# x: small to large.
slot: tail
variant: bear
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
spring: {frequency: 4, damping: 0.3, limit: 18}
tags: [wildkin]
license: CC0-1.0
