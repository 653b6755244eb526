# Lies flat. The pivot is its centre.
slot: prop
variant: pond
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
