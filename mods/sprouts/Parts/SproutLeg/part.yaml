slot: sprout_leg
variant: stubby
fields:
- {name: stem, base: "#fbecd0"}
joints:
- {name: pivot}
- {name: knee, limits: [-10, 110], softness: 0.8}   # it bends to the larger side of its limits
- {name: ankle, limits: [-70, 50], softness: 0.5}
- {name: sole}
bones: [pivot, knee, ankle, sole]
reach: ankle   # a clip's reach_x and reach_y place this joint, and the foot past it stays level
license: CC0-1.0
