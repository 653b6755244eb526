# x: tapered jaw to full cheeks. y: short face to long.
# Hair and face parts are drawn in place on this page; the skull does not morph, so all hair fits.
slot: head
variant: human
fields:
- {name: skin}
joints:
- {name: pivot}
- {name: eyes, default: human}
- {name: brows, default: human}
- {name: mouth, default: human}
- {name: hair, z: 1}
tags: [human]
license: CC0-1.0
