# Drawn in place on the head's page. 
slot: hat
variant: bandana
fields:
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
hides: [hair.top]
tags: [sea, work]
license: CC0-1.0
