# x: small to large. The pivot is the shoulder.
slot: wing
variant: bat
fields:
- {name: fins, base: "#f0906a"}
- {name: scales, base: "#63b58c"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
