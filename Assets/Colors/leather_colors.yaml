id: leather_colors
colors:
- "#96603e"
- "#b58250"
- "#744a38"
- "#8f4c42"
- "#5f5256"
