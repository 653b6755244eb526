id: linen_colors
colors:
- "#fdf2dc"
- "#ffffff"
- "#dfeaf0"
- "#f6dcd6"
- "#d8c6a5"
- "#6b6575"
