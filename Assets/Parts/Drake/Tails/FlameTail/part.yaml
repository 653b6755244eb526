# x: small to large. 
slot: drake_tail
variant: flame
fields:
- {name: scales, base: "#63b58c"}
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
- {name: middle, softness: 0.8}
- {name: end, softness: 0.7}
- {name: tip}
bones: [pivot, middle, end, tip]
spring: {frequency: 2.2, damping: 0.4, limit: 18}
tags: [drake]
license: CC0-1.0
