# Drawn on the body's grid.
slot: saddle
variant: pannier
fields:
- {name: leather, base: "#96603e"}
follow: parent
tags: [drake]
license: CC0-1.0
