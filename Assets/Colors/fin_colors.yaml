id: fin_colors
colors:
- "#f0906a"
- "#f5c35c"
- "#f4b3b0"
- "#a9dcd2"
