id: hair_colors
colors:
- "#3d3542"
- "#5f3f33"
- "#8c5a3a"
- "#c9603a"
- "#dd9446"
- "#ecc570"
- "#efe3cb"
- "#a9abb8"
- "#e38aa5"
- "#5676b5"
- "#8663ad"
