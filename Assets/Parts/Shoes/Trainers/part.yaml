# One drawing rides on both legs.
slot: shoes
variant: trainers
fields:
- {name: linen, base: "#fdf2dc"}
- {name: cloth, base: "#2f9490"}
follow: parent
pieces: {right_leg: shoe, left_leg: shoe}
tags: [casual]
license: CC0-1.0
