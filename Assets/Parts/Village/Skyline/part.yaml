# Its bottom edge is the meadow colour, #a9cf7f, and its ends match, so copies tile.
slot: backdrop
variant: skyline
joints:
- {name: pivot}
tags: [backdrop]
license: CC0-1.0
