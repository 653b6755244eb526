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
joints:
- {name: band, position: [185, 110]}
- {name: crook, position: [150, 5], softness: 0.7}
- {name: tip, position: [115, -50]}
bones: [band, crook, tip]
spring: {frequency: 2.5, damping: 0.3, strength: 0.6, limit: 14}
tags: [magic]
license: CC0-1.0
