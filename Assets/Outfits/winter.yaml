id: winter
parts:
  top: { variant: sweater }
  bottom: { variant: jeans }
  shoes: { variant: snow_boots }
  hat: { variant: beanie }
  neck: { variant: scarf }
colors:
  cloth: "#3f7563"
  accent: "#ee8468"
  trousers: "#735746"
