slot: prop
variant: bush
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
