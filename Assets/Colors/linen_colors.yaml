id: linen_colors
colors:
- "#fdf2dc"
- "#fffaf2"
- "#e9eff0"
- "#f8e6da"
