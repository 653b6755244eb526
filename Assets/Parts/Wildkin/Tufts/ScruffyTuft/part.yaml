# x: short to tall. Hats hide it.
slot: tuft
variant: scruffy
fields:
- {name: fur, base: "#e08a45"}
layers:
- {group: top, z: 0}
tags: [wildkin]
license: CC0-1.0
