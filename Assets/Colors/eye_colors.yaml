id: eye_colors
colors:
- "#2f8f7f"
- "#4585c7"
- "#7f4d2e"
- "#c1862e"
- "#69933f"
- "#78838f"
- "#8462b8"
