# One drawing rides on both legs.
slot: shoes
variant: curled_slippers
fields:
- {name: cloth, base: "#2f9490"}
follow: parent
pieces: {right_leg: shoe, left_leg: shoe}
tags: [magic]
license: CC0-1.0
