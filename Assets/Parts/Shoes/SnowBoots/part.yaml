# One drawing rides on both legs. Its layer lifts it over the trousers.
slot: shoes
variant: snow_boots
fields:
- {name: leather, base: "#96603e"}
- {name: linen, base: "#fdf2dc"}
follow: parent
pieces: {right_leg: shoe, left_leg: shoe}
layers:
- {group: shoe, z: 0.5}
tags: [winter]
license: CC0-1.0
