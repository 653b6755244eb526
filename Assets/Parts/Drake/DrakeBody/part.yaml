# x: short to long. y: lean to stout.
# It faces screen right, so its right side is the near one.
slot: body
variant: drake
fields:
- {name: scales, base: "#63b58c"}
- {name: belly, base: "#fbe9b9"}
joints:
- {name: pivot}
- {name: left_wing, accepts: wing, z: -4, rotation: 16}
- {name: left_leg, accepts: hind_leg, z: -3}
- {name: left_foreleg, accepts: foreleg, z: -3}
- {name: tail, accepts: drake_tail, z: -2}
- {name: saddle, position: [150, 160], z: 0.5}
- {name: right_leg, accepts: hind_leg, z: 1}
- {name: right_foreleg, accepts: foreleg, z: 1}
- {name: right_wing, accepts: wing, z: 2}
- {name: collar, position: [230, 110], z: 2}
- {name: head, z: 4}
tags: [drake, body]
license: CC0-1.0
