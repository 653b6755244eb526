id: gardener
parts:
  top: { variant: dungarees }
  shoes: { variant: wellies }
  hat: { variant: straw_hat }
  neck: null
  left_arm/held: { variant: sunflower }
  right_arm/held: { variant: basket }
colors:
  cloth: "#cf5650"
  accent: "#f5bb48"
  trousers: "#43608a"
