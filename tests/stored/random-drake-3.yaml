format: 1
race: drake
complete: true
parts:
  body:
    part: DrakeBody
    morph_x: 0.537
    morph_y: 0.495
  left_wing:
    part: BatWing
    morph_x: 0.143
  left_leg:
    part: DrakeHindLeg
  left_foreleg:
    part: DrakeForeleg
  tail:
    part: FinnedTail
    morph_x: 0.99
  saddle:
    part: Pannier
  right_leg:
    part: DrakeHindLeg
  right_foreleg:
    part: DrakeForeleg
  right_wing:
    part: BatWing
    morph_x: 0.143
  collar:
    part: Kerchief
  head:
    part: DrakeHead
    morph_x: 0.972
    morph_y: 0.826
    rotation: -2.191
  head/horns:
    part: AntlerHorns
    morph_x: 0.095
  head/frill:
    part: PlumeFrill
    morph_x: 0.425
  head/eyes:
    part: DrakeLashedEyes
    morph_x: 0.004
    morph_y: 0.906
  head/mouth:
    part: DrakeSmileMouth
    morph_x: 0.038
    morph_y: 0.197
  head/brows:
    part: DrakeFineBrows
    morph_x: 0.333
    morph_y: 0.849
  head/topper:
    part: Coronet
  head/eyes/pupils:
    part: DrakeSlitPupils
colors:
  scales: "#5aa9c9"
  belly: "#fdf2dc"
  fins: "#f5c35c"
  eyes: "#2f8f7f"
  cloth: "#de8494"
  accent: "#f5bb48"
  linen: "#f8e6da"
  leather: "#744a38"
sliders:
  build: 0.537
  roundness: 0.495
  cheeks: 0.826
  face_length: 0.972
  eye_spacing: 0.004
  eye_tilt: 0.906
  wingspan: 0.143
