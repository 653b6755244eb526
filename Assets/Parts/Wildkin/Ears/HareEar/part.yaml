# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: hare
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
tags: [wildkin]
license: CC0-1.0
