# One drawing rides on both legs.
slot: shoes
variant: sandals
fields:
- {name: leather, base: "#96603e"}
follow: parent
pieces: {right_leg: shoe, left_leg: shoe}
tags: [casual, sea]
license: CC0-1.0
