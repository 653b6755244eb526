# x: tapered jaw to full cheeks. y: short face to long.
# Hair, hats and face parts are drawn in place on this page. The skull does not morph, so they all fit.
slot: head
variant: human
fields:
- {name: skin, base: "#fbd9bd"}
joints:
- {name: pivot}
- {name: markings, position: [194, 200]}
- {name: beard, position: [194, 230]}
- {name: eyes, default: round}
- {name: mouth, default: soft}
- {name: nose, default: button}
- {name: brows, z: 1, default: soft}
- {name: glasses, z: 1}
- {name: hair, z: 2}
- {name: hat, z: 3}
gaze: {turn: 8}
tags: [human, body]
license: CC0-1.0
