# x: small to large. 
slot: frill
variant: fin
fields:
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
spring: {frequency: 3.2, damping: 0.4, limit: 12}
tags: [drake]
license: CC0-1.0
