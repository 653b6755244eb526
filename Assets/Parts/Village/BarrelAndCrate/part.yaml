slot: prop
variant: barrel_and_crate
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
