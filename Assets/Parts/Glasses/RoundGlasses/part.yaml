slot: glasses
variant: round
tags: [folk]
license: CC0-1.0
