# x: neat to full.
# `back` is what shows under a hat. `top` is the whole volume, which hats hide.
slot: hair
variant: pigtails
fields:
- {name: hair, base: "#c9603a"}
- {name: accent, base: "#f5bb48"}
layers:
- {group: back, z: -15}
- {group: top, z: -14}
joints:
- {name: crown, position: [182, 40]}
- {name: nape, position: [182, 215], softness: 0.6}
- {name: ends, position: [182, 280]}
bones: [crown, nape, ends]
spring: {frequency: 1.8, damping: 0.4, strength: 0.6, limit: 9}
tags: [human, medium]
license: CC0-1.0
