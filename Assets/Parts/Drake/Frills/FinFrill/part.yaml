# x: small to large. 
slot: frill
variant: fin
fields:
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
