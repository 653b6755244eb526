id: wildkin
states: villager
parts:
  torso: { variant: wildkin, morph_x: 0.3, morph_y: 0.5 }
  head: { variant: wildkin, morph_x: 0.6 }
  left_arm: { variant: wildkin }
  right_arm: { variant: wildkin }
  left_leg: { variant: wildkin }
  right_leg: { variant: wildkin }
  bottom: { variant: breeches }
colors:
  fur: { palette: fur_colors, index: 0 }
  pale: { palette: pale_colors, index: 0 }
  eyes: { palette: eye_colors, index: 4 }
  cloth: { palette: cloth_colors, index: 7 }
  accent: { palette: accent_colors, index: 0 }
  linen: { palette: linen_colors, index: 0 }
  trousers: { palette: trouser_colors, index: 0 }
  leather: { palette: leather_colors, index: 0 }
sliders:
  build: { torso.morph_x: [0, 1] }
  roundness: { torso.morph_y: [0, 1] }
  cheeks: { head.morph_x: [0, 1] }
  face_length: { head.morph_y: [0, 1] }
  eye_spacing: { eyes.morph_x: [0, 1] }
  eye_tilt: { eyes.morph_y: [0, 1] }
random:
  torso: { keep: true }
  head: { keep: true, rotation: [-5, 5] }
  left_arm: { keep: true, rotation: [-2, 8] }
  right_arm: { keep: true, rotation: [-4, 8] }
  left_leg: { keep: true }
  right_leg: { keep: true }
  # These slots list the same animals in the same order, so one roll picks the same animal for all.
  right_ear: { morph_x: [0, 1] }
  left_ear: { same_as: right_ear }
  muzzle: { same_as: right_ear }
  coat: { same_as: right_ear }
  tail: { same_as: right_ear }
  hair: { empty: 0.25, morph_x: [0, 1] }
  eyes: { tags: [folk], weights: { wise: 0.3 } }
  pupils: { tags: [folk, wildkin], weights: { deep: 2, starry: 0.5 } }
  brows: { tags: [folk, wildkin], weights: { dot: 3 }, morph_x: [0, 1], morph_y: [0, 0.8] }
  mouth: { tags: [wildkin], weights: { cleft: 2, cheery: 2 }, morph_x: [0, 1], morph_y: [0, 0.3] }
  glasses: { empty: 0.92 }
  hat: { tags: [casual, sea, small], empty: 0.75 }
  neck: { empty: 0.6 }
  back: { empty: 0.9 }
  top: { weights: { armour: 0.6, apron: 0.6, robe: 0.7 } }
  bottom: { without: [long], weights: { breeches: 2, cargo_shorts: 1.5 } }
  left_arm/held: { without: [small], empty: 0.62 }
  right_arm/held: { tags: [small], empty: 0.9 }
