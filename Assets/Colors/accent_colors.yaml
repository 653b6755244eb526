id: accent_colors
colors:
- "#f5bb48"
- "#ee8468"
- "#f3dfae"
- "#9fd3cf"
- "#f0c878"
- "#efb0ac"
