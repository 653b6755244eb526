# Drawn in place on the head's page. 
slot: hat
variant: headscarf
fields:
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
follow: parent
hides: [hair, beard, neck]
tags: [village, smart]
license: CC0-1.0
