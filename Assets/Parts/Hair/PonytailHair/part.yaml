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
tags: [human, long]
license: CC0-1.0
