slot: prop
variant: lamp_post
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
