# x: small to large. 
slot: frill
variant: floppy
fields:
- {name: scales, base: "#63b58c"}
- {name: fins, base: "#f0906a"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
