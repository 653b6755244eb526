# Drawn in place on the head's page. 
slot: hat
variant: wizard_hat
fields:
- {name: cloth, base: "#2f9490"}
- {name: accent, base: "#f5bb48"}
- {name: linen, base: "#fdf2dc"}
hides: [hair.top]
layers:
- {group: behind, z: -17}
tags: [magic]
license: CC0-1.0
