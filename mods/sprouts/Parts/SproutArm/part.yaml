# Drawn for screen left; the body mirrors the other.
slot: sprout_arm
variant: stubby
fields:
- {name: stem, base: "#fbecd0"}
joints:
- {name: pivot}
- {name: elbow, softness: 0.8}
- {name: hand}
bones: [pivot, elbow, hand]
license: CC0-1.0
