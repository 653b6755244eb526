# Drawn in place on the head's page. It sits on the hair, so it hides nothing.
slot: hat
variant: flower_clip
fields:
- {name: linen, base: "#fdf2dc"}
tags: [village, small]
license: CC0-1.0
