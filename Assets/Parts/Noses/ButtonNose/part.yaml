# x: small to large.
slot: nose
variant: button
fields:
- {name: skin, base: "#fbd9bd"}
tags: [human]
license: CC0-1.0
