id: knight
parts:
  top: { variant: armour }
  bottom: { variant: breeches }
  shoes: { variant: boots }
  hat: { variant: helmet }
  back: { variant: cape }
  neck: null
  left_arm/held: { variant: sword }
  right_arm/held: { variant: shield }
colors:
  cloth: "#4c7bbd"
  accent: "#ee8468"
  trousers: "#50505c"
