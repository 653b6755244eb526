slot: prop
variant: thatched_cottage
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
