id: cloth_colors
colors:
- "#2f9490"
- "#c9504d"
- "#4872b5"
- "#6a9a4f"
- "#dda23d"
- "#8a5c9e"
- "#e28d96"
- "#566070"
