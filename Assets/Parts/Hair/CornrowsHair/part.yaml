# x: neat to full.
# `back` is what shows under a hat. `top` is the whole volume, which hats hide.
slot: hair
variant: cornrows
fields:
- {name: hair, base: "#c9603a"}
- {name: accent, base: "#f5bb48"}
layers:
- {group: back, z: -15}
- {group: top, z: -14}
joints:
- {name: crown, position: [182, 40]}
- {name: nape, position: [182, 235], softness: 0.6}
- {name: ends, position: [182, 310]}
bones: [crown, nape, ends]
spring: {frequency: 1.8, damping: 0.4, strength: 0.6, limit: 10}
tags: [human, braided, coily]
license: CC0-1.0
