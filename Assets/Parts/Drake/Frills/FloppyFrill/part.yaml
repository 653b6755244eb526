# x: small to large. 
slot: frill
variant: floppy
fields:
- {name: scales, base: "#63b58c"}
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
spring: {frequency: 2.4, damping: 0.4, limit: 20}
tags: [drake]
license: CC0-1.0
