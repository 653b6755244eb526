# x: small to large.
slot: nose
variant: pointed
fields:
- {name: skin, base: "#fbd9bd"}
tags: [human]
license: CC0-1.0
