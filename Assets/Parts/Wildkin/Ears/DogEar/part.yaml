# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: dog
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
layers:
- {group: ear, z: 2.5}
tags: [wildkin]
license: CC0-1.0
