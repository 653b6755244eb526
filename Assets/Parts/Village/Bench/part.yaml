slot: prop
variant: bench
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
