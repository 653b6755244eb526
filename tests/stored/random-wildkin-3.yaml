format: 1
race: wildkin
complete: true
parts:
  torso:
    part: WildkinTorso
    morph_x: 0.537
    morph_y: 0.495
  left_leg:
    part: WildkinLeg
  right_leg:
    part: WildkinLeg
  left_arm:
    part: WildkinArm
    rotation: -0.291
  right_arm:
    part: WildkinArm
    rotation: -3.2
  head:
    part: WildkinHead
    morph_x: 0.826
    morph_y: 0.972
    rotation: -0.628
  tail:
    part: HareTail
    morph_x: 0.752
  bottom:
    part: Shorts
  top:
    part: Dress
  neck:
    part: Pendant
  back: null
  left_arm/held:
    part: Sunflower
  right_arm/held: null
  head/left_ear:
    part: HareEar
    morph_x: 0.752
  head/right_ear:
    part: HareEar
    morph_x: 0.752
  head/coat:
    part: HareCoat
    morph_x: 0.752
  head/eyes:
    part: AlmondEyes
    morph_x: 0.004
    morph_y: 0.906
  head/muzzle:
    part: HareMuzzle
    morph_x: 0.752
  head/brows:
    part: ArchedBrows
    morph_x: 0.333
    morph_y: 0.679
  head/glasses:
    part: WingedGlasses
  head/hair:
    part: SweptTuft
    morph_x: 0.648
  head/hat:
    part: Bandana
  head/eyes/pupils:
    part: StarryPupils
  head/muzzle/mouth:
    part: CheeryMouth
    morph_x: 0.064
    morph_y: 0.197
colors:
  fur: "#c96a3e"
  pale: "#fdf2dc"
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
