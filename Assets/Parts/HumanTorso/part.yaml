# x: slim to broad. y: straight to pear.
# The figure faces screen right, so its right side is the near one, on screen left.
# A positive rotation lifts either arm away from the body.
slot: torso
variant: human
fields:
- {name: skin}
- {name: shirt, color: cloth}
- {name: linen}
- {name: scarf}
- {name: leather}
joints:
- {name: pivot}
- {name: left_leg, accepts: leg, z: -2, rotation: -2}
- {name: right_leg, accepts: leg, z: -2, rotation: 2}
- {name: left_arm, accepts: arm, z: -1, mirror: true}
- {name: right_arm, accepts: arm, z: 1}
- {name: head, z: 2}
tags: [human]
license: CC0-1.0
