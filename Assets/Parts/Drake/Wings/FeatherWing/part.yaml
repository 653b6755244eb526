# x: small to large. The pivot is the shoulder.
slot: wing
variant: feather
fields:
- {name: fins, base: "#f0906a"}
- {name: scales, base: "#63b58c"}
joints:
- {name: pivot}
- {name: wrist, softness: 0.9}
- {name: tip}
bones: [pivot, wrist, tip]
tags: [drake]
license: CC0-1.0
