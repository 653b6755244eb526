# x: slim to plump. The limbs' joints are dots in the drawings, so they move apart as it fills out.
# Slots are shared by all mods. The prefix keeps human arms off sprouts, and sprouts' arms off humans.
slot: sprout_body
variant: stem
fields:
- {name: stem, base: "#fbecd0"}
joints:
- {name: pivot}
- {name: left_leg, accepts: sprout_leg, z: -2}
- {name: right_leg, accepts: sprout_leg, z: -1}
- {name: left_arm, accepts: sprout_arm, z: -1, mirror: true}
- {name: right_arm, accepts: sprout_arm, z: 1}
- {name: eyes, accepts: sprout_eyes, position: [170, 208]}
- {name: mouth, accepts: sprout_mouth, position: [170, 236]}
- {name: cap, accepts: sprout_cap, position: [160, 140], z: 2}
views:
  # From behind: the drawings in back/, with the face hidden behind the body. Joints merge by name.
  back:
    dir: back
    joints:
    - {name: eyes, z: -5}
    - {name: mouth, z: -5}
    - {name: right_arm, z: -1}
license: CC0-1.0
