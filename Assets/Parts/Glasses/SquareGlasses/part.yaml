slot: glasses
variant: square
tags: [folk]
license: CC0-1.0
