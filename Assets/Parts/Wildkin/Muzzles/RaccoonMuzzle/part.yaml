# x: small to large. The mouth hangs from it.
slot: muzzle
variant: raccoon
fields:
- {name: pale, base: "#fdf2dc"}
joints:
- {name: mouth, default: cleft}
tags: [wildkin]
license: CC0-1.0
