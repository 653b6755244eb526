# Drawn on the body's grid.
slot: collar
variant: bell_collar
fields:
- {name: cloth, base: "#2f9490"}
follow: parent
tags: [drake]
license: CC0-1.0
