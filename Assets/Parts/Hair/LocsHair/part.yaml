# x: neat to full.
# `back` is what shows under a hat. `top` is the whole volume, which hats hide.
slot: hair
variant: locs
fields:
- {name: hair, base: "#c9603a"}
layers:
- {group: back, z: -15}
- {group: top, z: -14}
joints:
- {name: crown, position: [182, 40]}
- {name: nape, position: [182, 220], softness: 0.6}
- {name: ends, position: [182, 290]}
bones: [crown, nape, ends]
spring: {frequency: 1.8, damping: 0.4, strength: 0.6, limit: 8}
tags: [human, long, locs, coily]
license: CC0-1.0
