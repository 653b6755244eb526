slot: prop
variant: pine
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
