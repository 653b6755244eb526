id: party
parts:
  top: { variant: waistcoat }
  bottom: { variant: trousers }
  shoes: { variant: strap_shoes }
  neck: null
  left_arm/held: { variant: balloon }
  topper: { variant: party_hat }
colors:
  cloth: "#a8465e"
  accent: "#f5bb48"
  trousers: "#50505c"
