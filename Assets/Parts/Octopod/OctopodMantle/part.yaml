# x: slim to plump. y: squat to tall.
# It has the human's page and a skull of the same size, so the same eyes, glasses and hats fit.
slot: mantle
variant: octopod
fields:
- {name: scales, base: "#63b58c"}
joints:
- {name: pivot}
- {name: left_back_leg, accepts: tentacle, z: -4, rotation: -42, mirror: true}
- {name: right_back_leg, accepts: tentacle, z: -4, rotation: 42}
- {name: left_arm, accepts: feeler, z: -3, mirror: true}
- {name: right_arm, accepts: feeler, z: -3}
- {name: left_hind_leg, accepts: tentacle, z: -2, rotation: -16, mirror: true}
- {name: right_hind_leg, accepts: tentacle, z: -2, rotation: 16}
- {name: left_leg, accepts: tentacle, z: -1, rotation: 8, mirror: true}
- {name: right_leg, accepts: tentacle, z: -1, rotation: -8}
- {name: eyes, position: [194, 172], default: bright}
- {name: mouth, default: laugh}
- {name: brows, position: [194, 136], z: 1, default: dot}
- {name: glasses, position: [194, 176], z: 1}
- {name: collar, accepts: ruff, position: [184, 250], z: 1}
- {name: hat, position: [182, 70], z: 3}
gaze: {turn: 3}
tags: [octopod, body]
license: CC0-1.0
