# x: sleek cheeks to fluffy. y: short face to long.
# It has the human's page and skull, so the same eyes, glasses and hats fit.
slot: head
variant: wildkin
fields:
- {name: fur, base: "#e08a45"}
joints:
- {name: pivot}
- {name: left_ear, accepts: ear, z: -1, rotation: 22, mirror: true, default: fox}
- {name: right_ear, accepts: ear, z: -1, rotation: -26, default: fox}
- {name: coat, position: [194, 180], z: -0.2, default: fox}
- {name: eyes, default: bright}
- {name: muzzle, z: 0.6, default: fox}
- {name: brows, z: 1, default: dot}
- {name: glasses, z: 1}
- {name: hair, accepts: tuft, position: [182, 60], z: 2, default: swept}
- {name: hat, position: [182, 70], z: 3}
layers:
- {group: head, z: -0.4}
gaze: {turn: 8}
tags: [wildkin, body]
license: CC0-1.0
