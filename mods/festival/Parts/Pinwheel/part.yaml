# The dot named joint-pivot is the grip. Screen left is away from the body.
slot: held
variant: pinwheel
fields:
- {name: cloth, base: "#e0605a"}
- {name: accent, base: "#f5bb48"}
joints:
- {name: pivot}
tags: [festival]   # random characters choose by tag
license: CC0-1.0
