# One drawing rides on both legs.
slot: shoes
variant: strap_shoes
fields:
- {name: linen, base: "#fdf2dc"}
- {name: leather, base: "#96603e"}
follow: parent
pieces: {right_leg: shoe, left_leg: shoe}
tags: [smart]
license: CC0-1.0
