# x: small to large.
slot: tail
variant: raccoon
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
tags: [wildkin]
license: CC0-1.0
