id: octopod
parts:
  mantle: { variant: octopod, morph_x: 0.4, morph_y: 0.3 }
  left_arm: { variant: octopod }
  right_arm: { variant: octopod }
  left_leg: { variant: curled }
  right_leg: { variant: curled }
  left_hind_leg: { variant: curled }
  right_hind_leg: { variant: curled }
  left_back_leg: { variant: curled }
  right_back_leg: { variant: curled }
  collar: { variant: sailor_collar }
colors:
  scales: { palette: scale_colors, index: 3 }
  belly: { palette: belly_colors, index: 2 }
  eyes: { palette: eye_colors, index: 1 }
  cloth: { palette: cloth_colors, index: 2 }
  accent: { palette: accent_colors, index: 0 }
  linen: { palette: linen_colors, index: 0 }
  leather: { palette: leather_colors, index: 0 }
sliders:
  build: { mantle.morph_x: [0, 1] }
  face_length: { mantle.morph_y: [0, 1] }
  eye_spacing: { eyes.morph_x: [0, 1] }
  eye_tilt: { eyes.morph_y: [0, 1] }
  height:
    left_leg.morph_x: [0, 1]
    right_leg.morph_x: [0, 1]
    left_hind_leg.morph_x: [0, 1]
    right_hind_leg.morph_x: [0, 1]
    left_back_leg.morph_x: [0, 1]
    right_back_leg.morph_x: [0, 1]
animations:
  idle: octopod_idle
  walk: octopod_walk
  run: octopod_run
  jump: octopod_jump
  wave: octopod_wave
  sit: octopod_sit
states: villager
random:
  left_arm: { rotation: [-6, 4] }
  right_arm: { rotation: [-8, 14] }
  eyes: { tags: [folk], weights: { wise: 0 } }
  pupils: { tags: [folk], weights: { deep: 3 } }
  brows: { tags: [folk, wildkin], weights: { dot: 4 }, morph_x: [0, 1], morph_y: [0, 0.8] }
  mouth: { tags: [human], weights: { full: 0 }, morph_x: [0, 1], morph_y: [0, 0.7] }
  glasses: { empty: 0.8 }
  hat: { empty: 0.15, weights: { headscarf: 0 } }
  left_arm/held: { without: [small], empty: 0.5, weights: { staff: 0 } }
