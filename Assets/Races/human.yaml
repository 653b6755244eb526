id: human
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
  linen: { palette: linen_colors, index: 0 }
  scarf: { palette: scarf_colors, index: 0 }
  trousers: { palette: trouser_colors, index: 0 }
  leather: { palette: leather_colors, index: 0 }
