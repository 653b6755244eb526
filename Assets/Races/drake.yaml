id: drake
parts:
  body: { variant: drake, morph_x: 0.3, morph_y: 0.5 }
  head: { variant: drake, morph_x: 0.3 }
  left_foreleg: { variant: drake }
  right_foreleg: { variant: drake }
  left_leg: { variant: drake }
  right_leg: { variant: drake }
  left_wing: { variant: bat }
  right_wing: { variant: bat }
  tail: { variant: spade }
  collar: { variant: bell_collar }
colors:
  scales: { palette: scale_colors, index: 0 }
  belly: { palette: belly_colors, index: 0 }
  fins: { palette: fin_colors, index: 0 }
  eyes: { palette: eye_colors, index: 3 }
  cloth: { palette: cloth_colors, index: 1 }
  accent: { palette: accent_colors, index: 0 }
  linen: { palette: linen_colors, index: 0 }
  leather: { palette: leather_colors, index: 0 }
sliders:
  build: { body.morph_x: [0, 1] }
  roundness: { body.morph_y: [0, 1] }
  cheeks: { head.morph_y: [0, 1] }
  face_length: { head.morph_x: [0, 1] }
  eye_spacing: { eyes.morph_x: [0, 1] }
  eye_tilt: { eyes.morph_y: [0, 1] }
  wingspan: { left_wing.morph_x: [0, 1], right_wing.morph_x: [0, 1] }
animations:
  idle: drake_idle
  walk: drake_walk
  run: drake_run
  jump: drake_jump
  wave: drake_wave
  sit: drake_sit
states: villager
random:
  body: { keep: true }
  head: { keep: true, rotation: [-7, 4] }
  eyes: { tags: [drake] }
  pupils: { tags: [drake], weights: { drake_round: 2 } }
  brows: { tags: [drake], morph_x: [0, 1], morph_y: [0, 1] }
  mouth: { tags: [drake], morph_x: [0, 0.6], morph_y: [0, 0.3] }
  horns: { morph_x: [0, 1] }
  frill: { morph_x: [0, 1] }
  tail: { morph_x: [0, 1] }
  topper: { empty: 0.6 }
  collar: { empty: 0.25 }
  saddle: { empty: 0.4 }
