# Drawn on the torso's grid.
slot: bottom
variant: long_skirt
fields:
- {name: linen, base: "#fdf2dc"}
- {name: trousers, base: "#55507c"}
- {name: accent, base: "#f5bb48"}
follow: parent
tags: [village]
license: CC0-1.0
