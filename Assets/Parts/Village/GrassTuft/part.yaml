slot: prop
variant: grass_tuft
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
