format: 1
race: human
complete: true
parts:
  torso:
    part: HumanTorso
    morph_x: 0.537
    morph_y: 0.495
  left_leg:
    part: HumanLeg
  right_leg:
    part: HumanLeg
  left_arm:
    part: HumanArm
    rotation: -0.291
  right_arm:
    part: HumanArm
    rotation: -3.2
  head:
    part: HumanHead
    morph_x: 0.826
    morph_y: 0.972
    rotation: -0.503
  shoes:
    part: Wellies
  bottom:
    part: Trousers
  top:
    part: Dress
  neck: null
  back: null
  left_arm/held:
    part: Sunflower
  right_arm/held: null
  head/markings: null
  head/beard: null
  head/eyes:
    part: AlmondEyes
    morph_x: 0.004
    morph_y: 0.906
  head/mouth:
    part: GrinMouth
    morph_x: 0.064
    morph_y: 0.459
  head/nose:
    part: SnubNose
    morph_x: 0.462
  head/brows:
    part: ArchedBrows
    morph_x: 0.333
    morph_y: 0.679
  head/glasses:
    part: WingedGlasses
  head/hair:
    part: LocsHair
    morph_x: 0.98
  head/hat:
    part: Bandana
  head/eyes/pupils:
    part: StarryPupils
colors:
  skin: "#f6c9a4"
  hair: "#efe3cb"
  eyes: "#2f8f7f"
  cloth: "#de8494"
  accent: "#f5bb48"
  linen: "#f8e6da"
  trousers: "#735746"
  leather: "#744a38"
sliders:
  build: 0.537
  roundness: 0.495
  cheeks: 0.826
  face_length: 0.972
  eye_spacing: 0.004
  eye_tilt: 0.906
  hair_volume: 0.98
