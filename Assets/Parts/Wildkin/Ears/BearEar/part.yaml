# x: small to large. Drawn upright, as the ear on screen left.
slot: ear
variant: bear
fields:
- {name: fur, base: "#e08a45"}
- {name: pale, base: "#fdf2dc"}
joints:
- {name: pivot}
tags: [wildkin]
license: CC0-1.0
