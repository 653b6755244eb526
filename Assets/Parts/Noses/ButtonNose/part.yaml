# x: small to large.
slot: nose
variant: button
tags: [human]
license: CC0-1.0
