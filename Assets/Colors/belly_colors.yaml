id: belly_colors
colors:
- "#fbe9b9"
- "#fdf2dc"
- "#fbdcc0"
