id: pale_colors
colors:
- "#fdf2dc"
- "#fffaf2"
- "#f6e2c8"
