id: human
states: villager
parts:
  torso: { variant: human, morph_x: 0.5, morph_y: 0.3 }
  head: { variant: human }
  hair: { variant: long }
  left_arm: { variant: human }
  right_arm: { variant: human }
  left_leg: { variant: human }
  right_leg: { variant: human }
colors:
  skin: { palette: skin_tones, index: 0 }
  hair: { palette: hair_colors, index: 3 }
  eyes: { palette: eye_colors, index: 0 }
  cloth: { palette: cloth_colors, index: 0 }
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
  hair_volume: { hair.morph_x: [0, 1] }
random:
  torso: { keep: true }
  head: { keep: true, rotation: [-4, 4] }
  left_arm: { keep: true, rotation: [-2, 8] }
  right_arm: { keep: true, rotation: [-4, 8] }
  left_leg: { keep: true }
  right_leg: { keep: true }
  hair: { tags: [human] }
  eyes: { tags: [folk] }
  pupils: { tags: [folk], weights: { round: 2, starry: 0.5 } }
  brows: { tags: [folk, human], morph_x: [0, 1], morph_y: [0, 0.8] }
  nose: { morph_x: [0, 1] }
  mouth: { tags: [human], morph_x: [0, 1], morph_y: [0, 0.7] }
  markings: { empty: 0.7, weights: { freckles: 4 } }
  beard: { empty: 0.92, weights: { goatee: 0.5 } }
  glasses: { empty: 0.85 }
  hat: { empty: 0.58, weights: { crown: 0.3 } }
  neck: { empty: 0.78 }
  back: { empty: 0.85 }
  top: { weights: { armour: 0.6, apron: 0.6, robe: 0.7 } }
  bottom: { weights: { trousers: 2, jeans: 2, breeches: 1.5 } }
  shoes: { weights: { boots: 2, trainers: 1.5, curled_slippers: 0.4 } }
  left_arm/held: { without: [small], empty: 0.62 }
  right_arm/held: { tags: [small], empty: 0.8 }
