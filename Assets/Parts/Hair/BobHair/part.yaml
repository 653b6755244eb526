# x: neat to full.
# `back` is what shows under a hat. `top` is the whole volume, which hats hide.
slot: hair
variant: bob
fields:
- {name: hair, base: "#c9603a"}
layers:
- {group: back, z: -15}
- {group: top, z: -14}
tags: [human, medium]
license: CC0-1.0
