# x: neat to full.
# `back` is what shows under a hat. `top` is the whole volume, which hats hide.
slot: hair
variant: ponytail
fields:
- {name: hair, base: "#c9603a"}
- {name: accent, base: "#f5bb48"}
layers:
- {group: back, z: -15}
- {group: top, z: -14}
joints:
- {name: nape, position: [150, 200]}
- {name: tie, position: [62, 70], softness: 0.25}
- {name: ends, position: [45, 240]}
# The first bone lies across the skull, to hold it still.
bones: [nape, tie, ends]
spring: {frequency: 1.8, damping: 0.3, limit: 16}
tags: [human, long]
license: CC0-1.0
