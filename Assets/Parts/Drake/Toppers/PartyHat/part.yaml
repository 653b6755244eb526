# Drawn in place on the head's page, between the horns.
slot: topper
variant: party_hat
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
tags: [drake]
license: CC0-1.0
