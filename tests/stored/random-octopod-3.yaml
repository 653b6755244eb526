format: 1
race: octopod
complete: true
parts:
  mantle:
    part: OctopodMantle
    morph_x: 0.537
    morph_y: 0.972
  left_back_leg:
    part: CurledTentacle
    morph_x: 0.629
  right_back_leg:
    part: CurledTentacle
    morph_x: 0.629
  left_arm:
    part: OctopodFeeler
    rotation: -4.291
  right_arm:
    part: OctopodFeeler
    rotation: -6.533
  left_hind_leg:
    part: CurledTentacle
    morph_x: 0.629
  right_hind_leg:
    part: CurledTentacle
    morph_x: 0.629
  left_leg:
    part: CurledTentacle
    morph_x: 0.629
  right_leg:
    part: CurledTentacle
    morph_x: 0.629
  eyes:
    part: AlmondEyes
    morph_x: 0.004
    morph_y: 0.906
  mouth:
    part: LaughMouth
    morph_x: 0.064
    morph_y: 0.459
  brows:
    part: ArchedBrows
    morph_x: 0.333
    morph_y: 0.679
  glasses:
    part: WingedGlasses
  collar:
    part: BowTie
  hat:
    part: Bandana
  left_arm/held:
    part: Sunflower
  right_arm/held: null
  eyes/pupils:
    part: StarryPupils
colors:
  scales: "#5aa9c9"
  belly: "#fdf2dc"
  eyes: "#2f8f7f"
  cloth: "#de8494"
  accent: "#f5bb48"
  linen: "#f8e6da"
  leather: "#744a38"
sliders:
  build: 0.537
  face_length: 0.972
  eye_spacing: 0.004
  eye_tilt: 0.906
  height: 0.629
