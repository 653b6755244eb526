# Drawn on the torso's grid.
slot: neck
variant: scarf
fields:
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
follow: parent
tags: [winter]
license: CC0-1.0
