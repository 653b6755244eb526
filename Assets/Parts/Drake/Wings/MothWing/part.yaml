# x: small to large. The pivot is the shoulder.
slot: wing
variant: moth
fields:
- {name: fins, base: "#f0906a"}
- {name: belly, base: "#fbe9b9"}
joints:
- {name: pivot}
- {name: wrist, softness: 0.9}
- {name: tip}
bones: [pivot, wrist, tip]
tags: [drake]
license: CC0-1.0
