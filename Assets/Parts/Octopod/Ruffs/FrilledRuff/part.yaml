# Drawn on the mantle's grid.
slot: ruff
variant: frilled_ruff
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
follow: parent
tags: [octopod]
license: CC0-1.0
