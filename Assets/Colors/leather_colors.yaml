id: leather_colors
colors:
- "#96603e"
- "#bd8a54"
- "#6e4635"
- "#8f4540"
- "#54484c"
