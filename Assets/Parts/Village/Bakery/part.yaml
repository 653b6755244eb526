slot: prop
variant: bakery
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
