# Drawn on the head's grid.
slot: markings
variant: freckles
fields:
- {name: skin, base: "#fbd9bd"}
follow: parent
tags: [human]
license: CC0-1.0
