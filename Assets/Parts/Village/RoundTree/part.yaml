slot: prop
variant: round_tree
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
