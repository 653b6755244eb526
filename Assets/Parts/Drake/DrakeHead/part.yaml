# x: snub snout to long. y: lean jaw to full.
slot: head
variant: drake
fields:
- {name: scales, base: "#63b58c"}
- {name: belly, base: "#fbe9b9"}
joints:
- {name: pivot}
- {name: horns, position: [180, 70], default: swept}
- {name: frill, z: -0.5, default: fin}
- {name: eyes, position: [194, 146], default: drake_wide}
- {name: mouth, default: drake_smile}
- {name: brows, position: [194, 112], z: 1, default: drake_ridge}
- {name: topper, position: [186, 62], z: 2}
gaze: {turn: 8}
tags: [drake, body]
license: CC0-1.0
