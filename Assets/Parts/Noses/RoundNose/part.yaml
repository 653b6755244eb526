# x: small to large.
slot: nose
variant: round
tags: [human]
license: CC0-1.0
