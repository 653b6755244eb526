id: scarf_colors
colors:
- "#f5bb48"
- "#e4604f"
- "#f4ead5"
- "#7cc4d6"
- "#a3c76b"
- "#e99ab5"
