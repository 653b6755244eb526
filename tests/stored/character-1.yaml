format: 1
race: doll
name: "Ada: \"007\" # no"
complete: true
parts:
  body:
    part: Body
    morph_x: 0.3
  head:
    part: Head
  left_arm:
    part: Arm
    scale_y: 1.3
  right_arm:
    part: Arm
  top: null
  head/hair:
    part: Bob
    morph_x: 0.2
  head/hat: null
  head/eye: null
  head/pin:
    part: Hook
    parent: head
    at:
    - 1.0
    - 2.0
    z: 3.0
  left_arm/hand: null
  right_arm/hand:
    part: OpenHand
colors:
  skin: "#ffccaa"
  hair: "#aa3311"
sliders:
  build: 0.3
flip: true
