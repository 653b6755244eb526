# Sections join when they are 600 apart.
slot: prop
variant: fence
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
