# x: small to large. 
slot: drake_tail
variant: finned
fields:
- {name: fins, base: "#f0906a"}
- {name: scales, base: "#63b58c"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
