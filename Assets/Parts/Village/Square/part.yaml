# Lies flat on the meadow. The pivot is its centre.
slot: backdrop
variant: square
joints:
- {name: pivot}
tags: [backdrop]
license: CC0-1.0
