# Drawn on the body's grid.
slot: collar
variant: garland
fields:
- {name: linen, base: "#fdf2dc"}
follow: parent
tags: [drake]
license: CC0-1.0
