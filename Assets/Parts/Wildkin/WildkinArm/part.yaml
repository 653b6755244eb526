# Drawn as the arm on screen left; the torso mirrors the other.
# A positive rotation lifts either arm away from the body.
slot: arm
variant: wildkin
fields:
- {name: fur, base: "#e08a45"}
- {name: pale, base: "#fdf2dc"}
follow: parent
joints:
- {name: pivot}
- {name: elbow, position: [77, 80], limits: [-140, 140], softness: 0.85}
- {name: held, z: -0.5}
bones: [pivot, elbow, held]
tags: [wildkin, body]
license: CC0-1.0
