# Drawn on the body's grid.
slot: saddle
variant: blanket
fields:
- {name: accent, base: "#f5bb48"}
- {name: cloth, base: "#2f9490"}
follow: parent
tags: [drake]
license: CC0-1.0
