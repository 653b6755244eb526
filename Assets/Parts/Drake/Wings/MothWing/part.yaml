# x: small to large. The pivot is the shoulder.
slot: wing
variant: moth
fields:
- {name: fins, base: "#f0906a"}
- {name: belly, base: "#fbe9b9"}
joints:
- {name: pivot}
tags: [drake]
license: CC0-1.0
