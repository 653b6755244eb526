slot: prop
variant: windmill
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
