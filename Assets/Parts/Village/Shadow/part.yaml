# The game puts one under each villager.
slot: prop
variant: shadow
tags: [prop]
license: CC0-1.0
