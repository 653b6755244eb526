# x: small to large.
slot: tail
variant: dog
fields:
- {name: fur, base: "#e08a45"}
- {name: pale, base: "#fdf2dc"}
joints:
- {name: pivot}
tags: [wildkin]
license: CC0-1.0
