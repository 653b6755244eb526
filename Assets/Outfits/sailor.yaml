id: sailor
parts:
  top: { variant: striped_shirt }
  bottom: { variant: shorts }
  shoes: { variant: sandals }
  hat: { variant: bandana }
  neck: { variant: neckerchief }
colors:
  cloth: "#4c7bbd"
  accent: "#ee8468"
  trousers: "#43608a"
