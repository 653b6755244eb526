# x: slim to broad. y: straight to round.
# It faces screen right, so its right side is the near one, on screen left.
# Clothes are drawn in place on this page.
slot: torso
variant: human
fields:
- {name: skin, base: "#fbd9bd"}
- {name: linen, base: "#fdf2dc"}
joints:
- {name: pivot}
- {name: left_leg, accepts: leg, z: -5, rotation: -3}
- {name: right_leg, accepts: leg, z: -4, rotation: 2}
- {name: left_arm, accepts: arm, z: -2, mirror: true}
- {name: right_arm, accepts: arm, z: 7}
- {name: head, z: 3}
- {name: shoes, position: [150, 190], default: boots}
- {name: bottom, position: [150, 160], default: trousers}
- {name: top, position: [150, 100], default: tunic}
- {name: neck, position: [150, 50], z: 1}
- {name: back, position: [150, 100], z: -6}
tags: [human, body]
license: CC0-1.0
