slot: prop
variant: blossom_tree
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
