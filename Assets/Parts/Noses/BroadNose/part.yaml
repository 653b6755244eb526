# x: small to large.
slot: nose
variant: broad
fields:
- {name: skin, base: "#fbd9bd"}
tags: [human]
license: CC0-1.0
