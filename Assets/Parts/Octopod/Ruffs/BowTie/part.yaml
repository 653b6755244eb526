# Drawn on the mantle's grid.
slot: ruff
variant: bow_tie
fields:
- {name: cloth, base: "#2f9490"}
follow: parent
tags: [octopod]
license: CC0-1.0
