# x: small to large.
slot: tail
variant: hare
fields:
- {name: pale, base: "#fdf2dc"}
joints:
- {name: pivot}
tags: [wildkin]
license: CC0-1.0
