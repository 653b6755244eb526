slot: prop
variant: well
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
