# x: small to large.
slot: nose
variant: snub
tags: [human]
license: CC0-1.0
