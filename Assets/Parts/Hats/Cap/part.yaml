# Drawn in place on the head's page. 
slot: hat
variant: cap
fields:
- {name: accent, base: "#f5bb48"}
- {name: cloth, base: "#2f9490"}
- {name: linen, base: "#fdf2dc"}
hides: [hair.top]
tags: [casual, work]
license: CC0-1.0
