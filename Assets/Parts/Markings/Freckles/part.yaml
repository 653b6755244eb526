# Drawn on the head's grid.
slot: markings
variant: freckles
follow: parent
tags: [human]
license: CC0-1.0
