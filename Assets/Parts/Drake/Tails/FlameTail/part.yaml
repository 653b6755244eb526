# x: small to large. 
slot: drake_tail
variant: flame
fields:
- {name: scales, base: "#63b58c"}
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
