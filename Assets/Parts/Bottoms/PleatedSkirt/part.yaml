# Drawn on the torso's grid.
slot: bottom
variant: pleated_skirt
fields:
- {name: trousers, base: "#55507c"}
- {name: linen, base: "#fdf2dc"}
follow: parent
tags: [casual, smart]
license: CC0-1.0
