slot: prop
variant: market_stall
joints:
- {name: pivot}
tags: [prop]
license: CC0-1.0
