# Drawn on the torso's grid.
slot: neck
variant: pendant
follow: parent
tags: [magic]
license: CC0-1.0
