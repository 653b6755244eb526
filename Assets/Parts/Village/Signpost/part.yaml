slot: prop
variant: signpost
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
