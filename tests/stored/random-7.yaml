format: 1
race: doll
complete: true
parts:
  body:
    part: Body
    morph_x: 0.681
  head:
    part: Head
  left_arm:
    part: Arm
    scale_y: 1.681
  right_arm:
    part: Arm
  top: null
  head/hair:
    part: LongHair
  head/hat: null
  head/eye: null
  left_arm/hand:
    part: Hook
  right_arm/hand:
    part: Hook
colors:
  skin: "#ffccaa"
sliders:
  build: 0.681
