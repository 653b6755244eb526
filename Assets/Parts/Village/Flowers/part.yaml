slot: prop
variant: flowers
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
