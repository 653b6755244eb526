id: wizard
parts:
  top: { variant: robe }
  shoes: { variant: curled_slippers }
  hat: { variant: wizard_hat }
  back: null
  left_arm/held: { variant: staff }
  right_arm/held: { variant: book }
colors:
  cloth: "#8d66a8"
  accent: "#f5bb48"
