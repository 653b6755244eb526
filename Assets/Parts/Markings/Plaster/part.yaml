# Drawn on the head's grid.
slot: markings
variant: plaster
follow: parent
tags: [human]
license: CC0-1.0
