# Drawn in place on the head's page. 
slot: hat
variant: beanie
fields:
- {name: linen, base: "#fdf2dc"}
- {name: accent, base: "#f5bb48"}
hides: [hair.top]
tags: [casual, winter]
license: CC0-1.0
