# Drawn on the body's grid.
slot: collar
variant: kerchief
fields:
- {name: cloth, base: "#2f9490"}
- {name: linen, base: "#fdf2dc"}
follow: parent
tags: [drake]
license: CC0-1.0
