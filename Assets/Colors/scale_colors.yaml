id: scale_colors
colors:
- "#63b58c"
- "#5aa9c9"
- "#e07460"
- "#9a83c9"
- "#e6b052"
- "#8db85c"
- "#e895a8"
- "#6684c4"
