# x: slim to broad. y: straight to round.
# It faces screen right, so its right side is the near one, on screen left.
# It has the human's page and grid, so the same clothes fit.
slot: torso
variant: wildkin
fields:
- {name: fur, base: "#e08a45"}
- {name: linen, base: "#fdf2dc"}
joints:
- {name: pivot}
- {name: left_leg, accepts: leg, z: -5, rotation: -3}
- {name: right_leg, accepts: leg, z: -4, rotation: 2}
- {name: left_arm, accepts: arm, z: -2, mirror: true}
- {name: right_arm, accepts: arm, z: 7}
- {name: head, z: 3}
- {name: tail, z: -8, default: fox}
- {name: bottom, position: [150, 160], default: trousers}
- {name: top, position: [150, 100], default: tunic}
- {name: neck, position: [150, 50], z: 1}
- {name: back, position: [150, 100], z: -6}
tags: [wildkin, body]
license: CC0-1.0
