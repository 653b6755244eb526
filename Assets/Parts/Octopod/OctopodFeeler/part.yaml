# x: short to long. Drawn for screen left; the mantle mirrors the others.
slot: feeler
variant: octopod
fields:
- {name: scales, base: "#63b58c"}
- {name: belly, base: "#fbe9b9"}
joints:
- {name: pivot}
- {name: middle, softness: 1}
- {name: curl, softness: 0.7}
- {name: tip}
- {name: held, z: -0.5, rotation: 20}
bones: [pivot, middle, curl, tip]
tags: [octopod, body]
license: CC0-1.0
