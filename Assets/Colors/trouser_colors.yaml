id: trouser_colors
colors:
- "#55507c"
- "#3f5878"
- "#6a5144"
- "#566446"
- "#c2a77e"
- "#7d4352"
- "#4a4a52"
